#!/usr/bin/env bash
# Packs both programs into build/deb: for this machine, and on Debian for amd64 also for arm64.
# `make deb` runs it.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

# shellcheck source=/dev/null
source /etc/os-release
tag=$(git describe --tags --abbrev=0 2>/dev/null || echo 0)
version=${DEB_VERSION:-${tag#v}+$(git rev-list --count HEAD 2>/dev/null || echo 0)}
out=build/deb
rm -rf "$out"

# OpenCV's packages carry its version in their names, which ties bayan to this release.
opencv() {
	local module
	for module in core imgproc imgcodecs videoio; do
		dpkg-query --show --showformat='${Depends}' "libopencv-$module-dev" | grep -o "libopencv-${module}[0-9][a-z0-9]*"
	done | paste -sd,
}

# pack PACKAGE ARCH FOLDER takes the program from FOLDER/bin, and its library from FOLDER/lib.
pack() {
	local root=$out/root units relations summary
	install -D -t "$root/usr/bin" "$3/bin/$1"
	if [[ $1 == bayan ]]; then
		install -D -m 644 -t "$root/usr/lib/bayan" "$3/lib/bayan/libtensorflowlite_c.so"
		install -D -m 644 systemd/bayan.rules "$root/usr/lib/udev/rules.d/60-bayan.rules"
		units=(systemd/bayan.service systemd/bayan-hu[b].service)
		summary="sign language recogniser for a service counter"
		relations="$(opencv), libopenblas0-pthread, libstdc++6, libc6 (>= $(getconf GNU_LIBC_VERSION | cut -d' ' -f2))"
	else
		units=(systemd/bayan-{display,broker,screen}.service)
		summary="speaker and screens for Bayan's counters"
		relations=$'mosquitto (>= 2.0), espeak-ng, alsa-utils\nSuggests: cage, seatd, xwayland, cog, libgles2, fonts-noto-core'
	fi
	install -D -m 644 -t "$root/lib/systemd/system" "${units[@]}"
	install -D -m 644 systemd/bayan.sysusers "$root/usr/lib/sysusers.d/$1.conf"
	install -D -m 644 -t "$root/usr/share/$1" bayan.toml
	install -D -m 644 -t "$root/usr/share/doc/$1" NOTICE CHANGELOG.md
	install -m 644 LICENSE "$root/usr/share/doc/$1/copyright"
	install -D -t "$root/DEBIAN" systemd/debian/*
	cat >"$root/DEBIAN/control" <<-EOF
		Package: $1
		Version: $version
		Architecture: $2
		Maintainer: The Bayan project
		Section: utils
		Priority: optional
		Installed-Size: $(du -sk "$root" | cut -f1)
		Depends: systemd (>= 252), $relations
		Recommends: avahi-daemon, libnss-mdns
		Description: $summary
		 Bayan lets a Deaf visitor sign at a counter and be heard.
		 This package was built for $PRETTY_NAME.
	EOF
	dpkg-deb --root-owner-group -Zzstd -z9 --build "$root" "$out"
	rm -rf "$root"
}

arch=$(dpkg --print-architecture)
shopt -s nullglob
for package in bayan bayan-display; do pack "$package" "$arch" .; done
if [[ $ID == debian && $arch == amd64 ]]; then
	scripts/arm64.sh build
	for package in bayan bayan-display; do pack "$package" arm64 build/arm64; done
elif [[ $arch == amd64 ]]; then
	echo "The arm64 packages are built on Debian, or on an arm64 machine."
fi
