.PHONY: run build web setup test-setup test bench lint bin/sotto
.PHONY: simulate break-laws soak faults fuzz limits race accuracy dist check-dist vuln

# These packages play sound in real time, which a busy machine breaks up, so they are tested by themselves.
# Some build the program as they run, which Go's test cache cannot see.
REALTIME := /(cmd/sotto|audio/device|wall|browsertest)$$

# Property tests repeat themselves; `make test RAPID_SEED=0` draws a new seed.
export RAPID_SEED ?= 1

run: setup bin/sotto
	bin/sotto serve --fetch --demo-without-microphone

build: bin/sotto
	@scripts/setup.sh espeak-ng
	bin/sotto models fetch --no-conversation

web:
	@scripts/web.sh

setup:
	@scripts/setup.sh espeak-ng ffmpeg llama-server

test-setup: setup
	@scripts/setup.sh pulseaudio test-model postgres ntfy peers chromium wyoming home-assistant tmux agent-hosts

test: test-setup build
	go test -timeout 15m $$(go list ./... | grep -vE '$(REALTIME)')
	go test -timeout 15m -count 1 -p 1 $$(go list ./... | grep -E '$(REALTIME)')
	@scripts/test-python.sh

bench:
	@bench/run.sh $(FEATURES)

lint:
	@scripts/lint.sh

# The long forms of the tests; docs/testing.md describes them.
LONG := go test -count 1 -timeout 0 -v

simulate:
	SOTTO_SIM_STEPS=$${SOTTO_SIM_STEPS:-1000000} $(LONG) -run TestTheLawsHold ./internal/simulation

break-laws:
	go run ./scripts/break-laws

soak:
	$(LONG) -run 'TestNothingGrows|TestTheSoak' ./internal/simulation

faults:
	SOTTO_KILLS=$${SOTTO_KILLS:-200} $(LONG) ./internal/faults

fuzz:
	@scripts/fuzz.sh $(TARGETS)

limits:
	SOTTO_LONG=1 $(LONG) -run 'TestLimits$$|TestAPDFThatUnpacks' ./internal/audio ./internal/document

# Tests start themselves as child programs, which the detector would otherwise keep alive for a second after they exit.
race: test-setup build
	GORACE=atexit_sleep_ms=0 go test -race -timeout 0 -p 1 ./...

accuracy: build
	SOTTO_ACCURACY=full $(LONG) ./internal/ear

dist:
	@scripts/dist.sh

check-dist:
	@scripts/setup.sh espeak-ng
	@scripts/dist-check.sh

vuln:
	@scripts/vuln.sh

bin/sotto:
	go build -o $@ ./cmd/sotto
