#!/usr/bin/env bash
# Installs what is missing for the named groups: build, test, tools, arm64, hosts, boot, buildroot or fleet.
set -euo pipefail
cd "$(dirname "$0")/.."

go_version=1.27.5

unsupported() {
	echo "Bayan cannot be set up on $1. Nothing was installed." >&2
	echo "It supports Debian 12 and later, Ubuntu 24.04 and later, and 64-bit Raspberry Pi OS 12 and later, on amd64 or arm64." >&2
	exit 1
}

# at_least HAVE WANT compares two versions.
at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

check_system() {
	local release=${OS_RELEASE:-/etc/os-release} ID='' VERSION_ID='' PRETTY_NAME=''
	[[ -r $release ]] || unsupported "$(uname -s)"
	# shellcheck source=/dev/null
	source "$release"
	case $ID in
	debian | raspbian) at_least "${VERSION_ID:-99}" 12 || unsupported "$PRETTY_NAME" ;; # testing has no number
	ubuntu) at_least "$VERSION_ID" 24.04 || unsupported "$PRETTY_NAME" ;; # gocv needs OpenCV 4.6
	*) unsupported "$PRETTY_NAME" ;;
	esac
	arch=$(dpkg --print-architecture)
	[[ $arch == amd64 || $arch == arm64 ]] || unsupported "$PRETTY_NAME for $arch"
}

# packages GROUP lists a group's packages, less the programs that are here by other means.
packages() {
	case $1 in
	build)
		echo ca-certificates g++ libopencv-dev libopenblas-dev mosquitto espeak-ng alsa-utils fonts-noto-core
		command -v npm >/dev/null || echo npm
		command -v go >/dev/null || echo golang-go
		;;
	test)
		echo ffmpeg genimage mtools dosfstools e2fsprogs rauc rauc-service dbus-daemon busybox
		command -v chromium >/dev/null || command -v google-chrome >/dev/null || apt_chromium
		;;
	tools) echo shellcheck python3-venv systemd ;;
	hosts) echo iproute2 nftables mmdebstrap systemd-container procps ;;
	boot)
		echo qemu-system-arm qemu-user-static arch-test u-boot-qemu u-boot-tools genimage rauc mmdebstrap
		echo mtools dosfstools e2fsprogs squashfs-tools device-tree-compiler openssl ffmpeg
		;;
	buildroot)
		echo bc bison cpio file flex git rsync unzip wget jq fakeroot systemd shellcheck python3-magic python3-flake8
		echo genimage mtools dosfstools e2fsprogs rauc squashfs-tools u-boot-tools openssl
		;;
	fleet) echo mariadb-server openssl ;;
	arm64) echo g++-aarch64-linux-gnu qemu-user mmdebstrap ffmpeg ;;
	esac
}

# Ubuntu's Chromium is a snap, which its chromium-browser package installs.
apt_chromium() { if grep -qx ID=ubuntu /etc/os-release; then echo chromium-browser; else echo chromium; fi; }

install_packages() {
	local missing=() as_root=() group package
	for group; do
		for package in $(packages "$group"); do
			[[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package:$arch" "$package:all" 2>/dev/null) == installed ]] || missing+=("$package")
		done
	done
	((${#missing[@]})) || return 0
	echo "Bayan needs these packages, and will install them with apt-get: ${missing[*]}"
	if ((EUID != 0)); then
		command -v sudo >/dev/null || { echo "There is no sudo here. Install them as root, and run make again." >&2 && exit 1; }
		echo "That needs sudo, which may ask for your password."
		as_root=(sudo)
	fi
	"${as_root[@]}" apt-get update -qq
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# The system's Go is usually too old to build Bayan, but any Go can download a newer one as a
# module, which it checks against Go's checksum database.
install_go() {
	at_least "$(cd / && GOTOOLCHAIN=local go env GOVERSION)" go1.27 && return
	echo "Fetching Go $go_version into build/go"
	local module=golang.org/toolchain@v0.0.1-go$go_version.linux-$arch
	(cd / && GOFLAGS='' go mod download "$module")
	mkdir -p build
	rm -rf build/go build/go.part
	cp -r --no-preserve=mode "$(cd / && go env GOMODCACHE)/$module" build/go.part
	# A module can hold neither programs nor other modules, so these come in disguise.
	chmod -R +x build/go.part/bin build/go.part/pkg/tool
	find build/go.part -name _go.mod -execdir cp _go.mod go.mod \;
	mv build/go.part build/go
}

check_system
install_packages "$@"
install_go
