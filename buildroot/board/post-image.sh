#!/usr/bin/env bash
# Makes bayan.img, and the folder update/ that bundle.sh signs. Usage: post-image.sh IMAGES BOARD
set -euo pipefail
boards=$(dirname "$(realpath "$0")")
board=$2
cd "$1"

work=$(mktemp -d -p .)
trap 'rm -rf "$work"' EXIT
mkdir "$work/root"

cp "$boards/bayan.toml" .
case $board in
qemu)
	from=$boards/qemu
	mkimage -A arm64 -T script -C none -d "$from/boot.cmd" boot.scr
	;;
pi4 | pi5)
	from=$boards/pi
	cp "$from/autoboot.txt" .
	cp -r rpi-firmware "$work/root/firmware"
	cp Image ./*.dtb "$work/root/firmware"
	;;
esac
genimage --config "$from/genimage.cfg" --rootpath "$work/root" --tmppath "$work/tmp" --inputpath . --outputpath .

rm -rf update
mkdir update
sed "s/^compatible=.*/compatible=bayan-$board\nversion=$BAYAN_CHECKOUT_VERSION/" "$from/manifest.raucm" >update/manifest.raucm
sed -n 's|^filename=|../|p' update/manifest.raucm | xargs ln -s -t update
