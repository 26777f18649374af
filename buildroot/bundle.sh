#!/usr/bin/env bash
# Makes a site's signing key, and signs updates with it. docs/update.md has the steps.
set -euo pipefail

case ${1:-}/$# in
key/2)
	keys=$2
	[[ ! -e $keys/key.pem ]] || { echo "$keys/key.pem exists. Boards trust it, so it is not replaced." >&2 && exit 1; }
	mkdir -p "$keys"
	openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 36500 -subj "/CN=Bayan updates" \
		-keyout "$keys/key.pem" -out "$keys/keyring.pem"
	echo "Keep $keys/key.pem secret. $keys/keyring.pem goes into the image."
	;;
sign/4)
	keys=$2 folder=$3 out=$4
	# RAUC follows no links, and writes in the folder that it packs.
	copy=$(mktemp -d -p "$(dirname "$out")")
	trap 'rm -rf "$copy"' EXIT
	cp -rL "$folder" "$copy/content"
	rauc bundle --key "$keys/key.pem" --cert "$keys/keyring.pem" --signing-keyring "$keys/keyring.pem" \
		--mksquashfs-args='-comp zstd -Xcompression-level 3' "$copy/content" "$copy/bundle.raucb"
	mv "$copy/bundle.raucb" "$out"
	;;
*)
	echo "Usage: $0 key KEYS" >&2
	echo "       $0 sign KEYS FOLDER OUT.raucb" >&2
	exit 2
	;;
esac
