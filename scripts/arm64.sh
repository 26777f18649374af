#!/usr/bin/env bash
# Cross-builds for arm64, and recognises one clip under qemu-user. `make test-arm64` runs it.
# Given "count", it counts the instructions of a frame instead, for `make bench-arm64`.
# Given "build", it only builds, for `make deb`.
# Nothing of arm64 is installed: its libraries are unpacked under build/.
set -euo pipefail
cd "$(dirname "$0")/.."

out=$PWD/build/arm64
root=$out/root
libs=$root/usr/lib/aarch64-linux-gnu
# shellcheck source=/dev/null
source /etc/os-release
[[ $ID == debian ]] || { echo "The cross-build needs Debian, whose archive has both architectures." >&2 && exit 1; }
scripts/setup.sh arm64
scripts/fetch.sh tflite arm64 "$out/tflite"

if [[ ! -e $root/ready ]]; then
	rm -rf "$root"
	# The same release as this machine's, so that the OpenCV headers here match.
	mmdebstrap --quiet --variant=extract --architectures=arm64 --skip=check/qemu \
		--include=libopencv-core-dev,libopencv-imgproc-dev,libopencv-imgcodecs-dev,libopencv-videoio-dev,libopenblas-dev \
		"$VERSION_CODENAME" "$root"
	touch "$root/ready"
fi
search=$libs:$libs/openblas-pthread:$root/lib/aarch64-linux-gnu:$root/usr/lib

install -D -m 644 -t "$out/lib/bayan" "$out/tflite/lib/libtensorflowlite_c.so"
cross() {
	GOARCH=arm64 CGO_ENABLED=1 CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ \
		CGO_LDFLAGS="-L$out/lib/bayan -L$libs -L$libs/openblas-pthread -Wl,--sysroot=$root,--allow-shlib-undefined ${CGO_LDFLAGS##*\" }" \
		go "$1" -ldflags "$BAYAN_LDFLAGS -r \$ORIGIN/../lib/bayan" -o "$out/bin/" "${@:2}"
}
arm64() { qemu-aarch64 -cpu "${cpu:-cortex-a72}" -L "$root" -E "LD_LIBRARY_PATH=$search" "$out/bin/$1" "${@:2}"; }

if [[ ${1:-} == count ]]; then
	cross test -c ./pipeline/track
	gcc -O2 -shared -fPIC -o "$out/instructions.so" bench/instructions.c
	count() {
		QEMU_PLUGIN=$out/instructions.so arm64 track.test -test.run '^$' -test.bench "Frame/$precision" -test.benchtime "$1x" 2>&1 |
			sed -n 's/^instructions: //p'
	}
	for cpu in cortex-a72 cortex-a76; do
		for precision in float32 int8; do # the difference leaves out start-up and the detector
			echo "$cpu, $precision: $((($(count 9) - $(count 1)) / 8000000)) million instructions for a frame of signing"
		done
	done
	exit
fi

cross build ./cmd/bayan
GOARCH=arm64 CGO_ENABLED=0 go build -ldflags "$BAYAN_LDFLAGS" -o "$out/bin/" ./cmd/bayan-display
[[ ${1:-} == build ]] && exit
arm64 bayan-display --version
clip=$BAYAN_DATA/karsl50/01/0418/1.mp4
if [[ -e $clip ]]; then
	arm64 bayan recognize --json --mirrored "$clip" | tee /dev/stderr | grep -q '"outcome":"sure","entry":"0418"'
else
	echo "$clip is not there, so the drawn signer is the clip."
	{ arm64 bayan doctor --source demo || true; } | grep '^ok *recognition'
fi
echo "The arm64 build recognised the clip."
