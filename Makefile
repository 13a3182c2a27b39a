.PHONY: run build web setup test bench lint bin/sotto

run: setup bin/sotto
	bin/sotto serve --fetch --demo-without-microphone

build: bin/sotto
	@scripts/setup.sh espeak-ng
	bin/sotto models fetch --no-conversation

web:
	@scripts/web.sh

setup:
	@scripts/setup.sh espeak-ng ffmpeg llama-server

test: setup build
	@scripts/setup.sh pulseaudio test-model postgres ntfy peers chromium
	go test -timeout 15m ./...
	@scripts/test-python.sh

bench:
	@bench/run.sh $(FEATURES)

lint:
	@scripts/lint.sh

bin/sotto:
	go build -o $@ ./cmd/sotto
