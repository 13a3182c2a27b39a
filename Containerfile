# docs/install.md says how to run this. It has not been built.
FROM docker.io/library/golang:1.26-trixie AS build
WORKDIR /src
COPY . .
RUN scripts/dist.sh /dist && mkdir /sotto && tar -xzf /dist/*.tar.gz -C /sotto --strip-components 1

FROM docker.io/library/debian:trixie-slim
# pip downloads ONNX Runtime and two of the models.
RUN apt-get update \
	&& apt-get install --yes --no-install-recommends ca-certificates espeak-ng ffmpeg libasound2t64 libpulse0 python3-pip tzdata \
	&& rm -rf /var/lib/apt/lists/* \
	&& useradd --uid 10001 --home-dir /var/lib/sotto sotto \
	&& install -d -o sotto -g sotto -m 700 /var/lib/sotto /var/cache/sotto
COPY --from=build /sotto /opt/sotto
ENV PATH=/opt/sotto:$PATH SOTTO_HOME=/var/lib/sotto SOTTO_CACHE=/var/cache/sotto PIP_NO_CACHE_DIR=1
USER 10001
VOLUME ["/var/lib/sotto", "/var/cache/sotto"]
ENTRYPOINT ["sotto"]
CMD ["serve", "--fetch"]
