# `make run` and `make test` do all their own set-up. docs/development.md lists the rest.

PREFIX ?= /usr/local
# The recordings for the long measurements, and for the tests that skip without them.
DATA ?= $(abspath ../shared/data)
ARCH := $(shell dpkg --print-architecture 2>/dev/null)
# The MediaPipe that the benchmarks compare with has no build for a Python after 3.12.
MEDIAPIPE_PYTHON ?= /usr/bin/python3
# A folder with include/ and lib/libtensorflowlite_c.so. Set it to use a newer library.
TFLITE ?= build/tflite-$(ARCH)
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unversioned)

# Only the four OpenCV modules in use are linked.
TAGS := customenv,gocv_specific_modules,gocv_videoio
export PATH := $(CURDIR)/build/go/bin:$(PATH)
export GOFLAGS := -buildvcs=false -tags=$(TAGS)
export CGO_CPPFLAGS := -I/usr/include/opencv4 "-I$(abspath $(TFLITE))/include" "-I$(CURDIR)/models/tflite/include"
export CGO_CXXFLAGS := -O2 -std=c++11 -DNDEBUG
export CGO_LDFLAGS := "-L$(CURDIR)/lib/bayan" -lopencv_core -lopencv_imgproc -lopencv_imgcodecs -lopencv_videoio
export BAYAN_DATA := $(DATA)
export BAYAN_LDFLAGS = $(STAMP)

# Through env, so that make itself looks for go on the PATH above.
GO := env go
STAMP := -X bayan/cmd/internal/cli.version=$(VERSION)
NETWORKS := models/vision/networks
# Tests are built elsewhere than bin/, and so must be told where the library is.
TEST := LD_LIBRARY_PATH="$(CURDIR)/lib/bayan" $(GO) test -tags=$(TAGS),matprofile

.PHONY: run build test test-long lint fuzz accuracy baselines bench bench-large bench-arm64 bench-training calibration encoders calibrator starter test-arm64 deb test-deb test-boot test-fleet test-speech soak bench-hub check-buildroot install uninstall env clean setup
.NOTPARALLEL:

run: build
	@exec scripts/run.sh

setup:
	@scripts/setup.sh build $(if $(filter test fuzz bench bench-large bench-hub test-deb test-boot test-fleet test-speech test-long soak,$(MAKECMDGOALS)),test) $(if $(filter lint accuracy baselines bench bench-hub bench-training,$(MAKECMDGOALS)),tools)
	@scripts/fetch.sh networks build/networks
	@CGO_ENABLED=0 $(GO) run ./internal/networks/convert build/networks $(NETWORKS)
	@[ "$(origin TFLITE)" != file ] || scripts/fetch.sh tflite $(ARCH) $(TFLITE)
	@install -C -D -m 644 -t lib/bayan "$(TFLITE)/lib/libtensorflowlite_c.so"

build: setup
	@echo "Building bin/bayan and bin/bayan-display (the first time takes a few minutes)"
	@$(GO) build -ldflags '$(STAMP) -r $$ORIGIN/../lib/bayan' -o bin/ ./cmd/bayan
	@CGO_ENABLED=0 $(GO) build -ldflags '$(STAMP)' -o bin/ ./cmd/bayan-display

test: build
	@[ -d "$(DATA)" ] || echo "$(DATA) is not there, so the tests that need recordings will skip."
	$(TEST) -count 1 ./...

test-long: build
	$(TEST) ./cmd/bayan -count 1 -run '^TestLong' -long -timeout 30m
	$(TEST) ./device/display -count 1 -long
	$(TEST) ./hub -count 1 -run '^TestLong' -long

lint: setup
	scripts/lint.sh

fuzz: setup
	grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z]*' cmd device hub internal models pipeline | while IFS=' ' read -r file name; do \
		$(TEST) "./$$(dirname "$${file%:func}")" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(or $(FUZZTIME),20s) || exit; done

accuracy: build
	$(TEST) ./pipeline/track -count 1 -v -run Reference -timeout 1h -long
	$(TEST) ./pipeline/segment -count 1 -v -run RealTakes
	$(TEST) ./test/accuracy -count 1 -v -timeout 1h -long
	scripts/python.sh bench/requirements-learning.txt bench/accuracy.py "$(DATA)" $(ONLY)

baselines: setup
	scripts/python.sh bench/requirements-learning.txt bench/baselines.py "$(DATA)"

bench: build
	PYTHON=$(MEDIAPIPE_PYTHON) scripts/python.sh bench/requirements.txt bench/holistic.py bin/bayan "$(DATA)"/intel-asl/*.mkv
	$(TEST) -c -o build/recognise.test ./pipeline/recognise
	LD_LIBRARY_PATH=lib/bayan scripts/python.sh bench/requirements-learning.txt bench/classify.py build/recognise.test
	$(TEST) -p 1 -run '^$$' -bench Broker -benchtime 1x ./device/...

bench-large: build
	$(TEST) ./cmd/bayan -run '^$$' -bench ALargePhrasebook -benchtime 1x

bench-hub: build
	PYTHON=$(MEDIAPIPE_PYTHON) scripts/python.sh bench/requirements.txt bench/hub.py bin/bayan "$(DATA)"/intel-asl/*.mkv

bench-arm64: build
	scripts/arm64.sh count

calibration: setup
	LD_LIBRARY_PATH=lib/bayan $(GO) run ./internal/networks/calibrate build/networks internal/networks/ranges.json \
		"$(DATA)"/karsl50/0[12]/*/1.mp4 "$(DATA)"/letter-photos/*/*0.jpg

bench-training: setup
	$(TEST) -c -o build/nn.test ./models/nn
	LD_LIBRARY_PATH=lib/bayan scripts/python.sh bench/requirements-learning.txt bench/step.py build/nn.test

STARTER := models/phrasebook/starter
encoders: setup
	LD_LIBRARY_PATH=lib/bayan $(GO) run ./internal/encoders models/phrasebook/base

calibrator: setup
	LD_LIBRARY_PATH=lib/bayan $(GO) run ./internal/calibrator "$(DATA)" $(STARTER)/labels.tsv pipeline/recognise/calibrator.json

starter: build
	bin/bayan train --out $(STARTER)/starter.bayan --language "Saudi Sign Language (KArSL)" --labels $(STARTER)/labels.tsv \
		--guide-signers 2 "$(DATA)/karsl50" "$(DATA)/karsl-letters-digits" \
		"$(DATA)/letters/arsl28-normalised.json" "$(DATA)/letters/arsl32-webcam.csv"
	$(MAKE) build

test-arm64: build
	scripts/arm64.sh

deb: build
	scripts/deb.sh

test-deb: deb
	@scripts/setup.sh hosts
	$(TEST) $(if $(filter 0,$(shell id -u)),,-exec "sudo -E") ./test/packages -count 1 -v -timeout 1h -long

test-boot: deb
	scripts/boot.sh

test-fleet: build
	@scripts/setup.sh fleet
	$(TEST) ./test/fleet -count 1 -v -timeout 1h -long

# docs/speech-to-text.md says how to start the server.
test-speech: setup
	$(TEST) ./device/microphone -count 1 -v -run RealServer -timeout 1h -server $(or $(SERVER),http://127.0.0.1:8090/v1)

soak: build
	@scripts/setup.sh hosts
	$(TEST) -exec "unshare --map-root-user --net" ./test/soak -count 1 -v -timeout 3h -long $(ONLY:%=-run %)

check-buildroot: build
	scripts/buildroot.sh "$(BUILDROOT)"

# Under sudo, what the user built is installed as it is.
install: $(if $(and $(SUDO_USER),$(wildcard bin/bayan)),,build)
	install -D -t "$(DESTDIR)$(PREFIX)/bin" bin/bayan bin/bayan-display
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/lib/bayan" lib/bayan/libtensorflowlite_c.so
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/doc/bayan" bayan.toml LICENSE NOTICE

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf bin/bayan bin/bayan-display lib/bayan share/doc/bayan

# For an editor or a bare `go test`: eval "$(make -s env)"
env:
	@export LD_LIBRARY_PATH="$(CURDIR)/lib/bayan"; export -p | grep -E '^export (PATH|GOFLAGS|CGO_[A-Z]+|BAYAN_DATA|LD_LIBRARY_PATH)='

clean:
	rm -rf bin lib build $(NETWORKS)
