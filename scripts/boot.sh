#!/usr/bin/env bash
# Boots an arm64 board in QEMU and puts it through its life. `make test-boot` runs it, after
# `make deb`. ONLY=Camera chooses tests by name. docs/update.md says what they show.
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH=$PATH:/usr/sbin

scripts/setup.sh boot
as_root=()
if ((EUID != 0)); then
	echo "Making a root file system needs sudo, which may ask for your password."
	as_root=(sudo)
fi

mkdir -p build/boot
debian=build/boot/debian.tar
[[ $debian -nt test/boot/debian.sh ]] || "${as_root[@]}" test/boot/debian.sh $debian
"${as_root[@]}" test/boot/image.sh $debian build/boot/images build/deb/bayan{,-display}_*_arm64.deb
CGO_ENABLED=0 go test ./test/boot -count 1 -v -timeout 3h -run "${ONLY:-.}" -long
