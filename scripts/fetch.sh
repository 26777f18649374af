#!/usr/bin/env bash
# Fetches Google's TFLite library and landmark networks, and checks them against pinned sums.
# Usage: fetch.sh networks DIR | fetch.sh tflite ARCH DIR
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/bayan
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# unpack PACKAGE SHA256 leaves the package's files in $work/package.
unpack() {
	local archive=$cache/$2.tgz name
	if ! sha256sum --check --status <<<"$2  $archive" 2>/dev/null; then
		echo "Fetching $1" >&2
		mkdir -p "$cache"
		name=$(cd "$work" && npm pack --loglevel=error "$1")
		mv -T "$work/$name" "$archive"
		sha256sum --check --status <<<"$2  $archive" || {
			echo "$1 does not match its pinned checksum, so it is not used." >&2
			exit 1
		}
	fi
	tar -xzf "$archive" -C "$work" --no-same-owner --touch
}

# carve NAME FROM TO cuts a network out of the file in which MediaPipe packs several.
carve() {
	dd if="$work/package/holistic_solution_packed_assets.data" of="$out/$1.tflite" \
		bs=1M iflag=skip_bytes,count_bytes skip="$2" count=$(($3 - $2)) status=none
}

out=${*: -1}
[[ $out/.fetched -nt $0 ]] && exit
mkdir -p "$out"
case $1 in
networks)
	unpack @mediapipe/holistic@0.5.1675471629 8a3c0632e40e761e637d020738e96dc54d9bbbd4330ce2b206469fe467fd708b
	install -m 644 "$work/package/pose_landmark_full.tflite" "$out"
	carve hand_landmark_full 3986256 9464944
	carve hand_recrop 9464955 9588747
	carve palm_detection_lite 11930027 13915467
	carve pose_detection 13915467 16877755
	unpack @mediapipe/hands@0.4.1675469240 bdd5be939c60cbd72a49f4b6141407683cf2a67263598e1a44757d70b3dfcb8a
	install -m 644 "$work/package/hand_landmark_lite.tflite" "$out"
	;;
tflite)
	unpack tfjs-tflite-node@0.0.2 3be1632328a76a2475e5b6833253763c802c859433becb4d879ee1860e3b5284
	cp -r "$work/package/cc_deps/include" "$out"
	install -D -m 644 -t "$out/lib" "$work/package/cc_deps/linux_$2/libtensorflowlite_c.so"
	;;
esac
touch "$out/.fetched"
