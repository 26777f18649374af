#!/usr/bin/env bash
# Checks buildroot/ against a Buildroot tree, with none of Buildroot's downloads. docs/image.md says
# what that shows. Usage: buildroot.sh BUILDROOT. With LINUX=DIR, it also checks the kernel options.
set -euo pipefail

fail() { echo "$*" >&2 && exit 1; }

[[ -e ${1:-}/package/pkg-golang.mk ]] || fail "Name a Buildroot 2025.02 tree: make check-buildroot BUILDROOT=/path/to/buildroot"
buildroot=$(realpath "$1")
linux=${LINUX:+$(realpath "$LINUX")}
cd "$(dirname "$0")/.."
scripts/setup.sh buildroot

work=$PWD/build/buildroot-check
out=$work/out # the same for every board, so that Go's cache serves them all
go_root=$(go env GOROOT)
go_arch=$(go env GOARCH)
go_settings=(GOPROXY="$(go env GOPROXY)" HOST_GO_GOPATH="$(go env GOPATH)" HOST_GO_{HOST,TARGET}_CACHE="$(go env GOCACHE)")
# Nothing of Bayan's own Makefile may stand in for what a package forgot.
unset MAKEFLAGS GOFLAGS CGO_CPPFLAGS CGO_CXXFLAGS CGO_LDFLAGS LD_LIBRARY_PATH BAYAN_LDFLAGS
export BAYAN_KEYRING=$work/keys/keyring.pem PATH=/usr/bin:$PATH:/usr/sbin

br() { make --silent -C "$buildroot" O="$out" BR2_EXTERNAL="$PWD/buildroot" BR2_DL_DIR="$work/dl" "$@"; }
quietly() { "$@" &>"$work/log" || { tail -n 40 "$work/log" >&2 && fail "Failed: $1. All that it said is in $work/log."; }; }
option() { br printvars VARS="$1" | sed 's/^[^=]*=//; s/"//g'; }

# survives CONFIG WANTED... fails if Kconfig dropped or changed an option.
survives() {
	! grep -hE '^(# )?(BR2|CONFIG)_' "${@:2}" | grep -vxFf "$1" || fail "The options above are not in $1."
}

check_config() {
	rm -rf "$out"
	quietly br "bayan_$1_defconfig"
	! grep -i warning "$work/log" || fail "Kconfig warned about $1."
	survives "$out/.config" "buildroot/configs/bayan_$1_defconfig"
	{ sed -n 's/^go //p' go.mod && option GO_VERSION; } | sort --version-sort --check=quiet ||
		fail "go.mod asks for a newer Go than Buildroot has."
}

check_keyring() {
	for keyring in "" "$work/keys/key.pem" "$work/keys/both.pem"; do
		! BAYAN_KEYRING=$keyring br show-info &>"$work/log" || fail "The build took \"$keyring\" as a keyring."
		grep -qE 'Set BAYAN_KEYRING|holds a private key' "$work/log" || fail "$(<"$work/log")"
	done
}

check_hashes() {
	br show-info >"$work/packages.json"
	jq -r 'del(.bayan, ."bayan-display")[] | .downloads[]?.source as $file | [$file, .hashes[]] | join(" ")' "$work/packages.json" |
		while read -r file hashes; do
			# shellcheck disable=SC2086 # a word for each file
			(cd "$buildroot" && grep -qF "  $file" /dev/null $hashes) || fail "$file has no hash, so the build would refuse it."
		done
}

# The Pi's kernel is not in a mainline tree, so arm64's defconfig stands in for its configuration.
check_kernel() (
	base=$(option BR2_LINUX_KERNEL_CUSTOM_CONFIG_FILE)
	read -ra fragments <<<"$(option BR2_LINUX_KERNEL_CONFIG_FRAGMENT_FILES)"
	mkdir "$out/linux"
	cd "$buildroot"
	quietly support/kconfig/merge_config.sh -m -O "$out/linux" "${base:-$linux/arch/arm64/configs/defconfig}" "${fragments[@]}"
	quietly make -C "$linux" O="$out/linux" ARCH=arm64 olddefconfig
	# A module that something else has built in is there all the same.
	survives <(sed 'p; s/=y$/=m/' "$out/linux/.config") "${fragments[@]}"
)

# This machine's compiler, libraries and tools stand in for those that Buildroot would build.
stand_in() {
	local tool module include=$out/host/aarch64-buildroot-linux-gnu/sysroot/usr/include
	quietly br "$@" skeleton host-makedevs
	for tool in gcc g++; do
		printf '#!/bin/sh\nexec %s -I%q -L%q "$@"\n' $tool "$include" "$include/../lib" >"$out/host/bin/aarch64-buildroot-linux-gnu-$tool"
		chmod +x "$out/host/bin/aarch64-buildroot-linux-gnu-$tool"
	done
	mkdir -p "$out/host/sbin" "$out/images/rpi-firmware" "$out/target/usr/lib/tmpfiles.d" "$include/opencv4/opencv2"
	ln -s "$go_root" "$out/host/lib/go"
	ln -s "$go_root/bin/go" /usr/bin/{fakeroot,systemctl,systemd-tmpfiles} "$out/host/bin"
	ln -s /usr/sbin/mkfs.ext4 "$out/host/sbin"
	ln -s /usr/bin/true "$out/host/bin/patchelf"

	# Only the modules that the image has.
	cp /usr/include/opencv4/opencv2/opencv.hpp "$include/opencv4/opencv2"
	for module in core $(sed -n 's/^BR2_PACKAGE_OPENCV4_LIB_\(.*\)=y/\L\1/p' "$out/.config"); do
		cp -r "/usr/include/opencv4/opencv2/$module"{,.hpp} "$include/opencv4/opencv2"
		echo "#define HAVE_OPENCV_${module^^}"
	done >"$include/opencv4/opencv2/opencv_modules.hpp"

	touch "$out"/images/{Image,board.dtb}
	cp buildroot/board/pi/{config,cmdline}.txt "$out/images/rpi-firmware"
}

# Buildroot's own rules make the image, told that the packages that it would download are done.
# The steps that would run those packages' programs, or touch their files, are left out.
make_image() {
	local others
	mapfile -t others < <(jq -r 'keys[] | select(test("bayan|libtensorflowlite|skeleton|makedevs|^rootfs") | not) | "--old-file=" + .' "$work/packages.json")
	stand_in "${others[@]}"
	quietly br "${others[@]}" "${go_settings[@]}" GO_GOARCH="$go_arch" STRIPCMD=true \
		TARGET_FINALIZE_HOOKS=SKELETON_INIT_COMMON_SET_ROOT_PASSWD SYSTEMD_LOCALE_PURGE_CATALOGS= PACKAGES_PERMISSIONS_TABLE= all
}

check_image() {
	local root=$out/root name unit
	mkdir "$root"
	quietly debugfs -R "rdump / $root" "$out/images/rootfs.ext4"
	! grep -vE '^[^:]+:[*!]' "$root/etc/shadow" || fail "The accounts above can log in."
	cmp "$BAYAN_KEYRING" "$root/etc/rauc/keyring.pem"
	for unit in bayan bayan-display bayan-screen; do
		systemctl --root "$root" --quiet is-enabled $unit || fail "$unit.service is not enabled."
	done
	sed -n 's/^\(User\|Group\|SupplementaryGroups\)=//p' "$root"/usr/lib/systemd/system/bayan*.service | xargs -n 1 |
		while read -r name; do
			grep -q "^$name:" "$root"/etc/{passwd,group} || fail "A unit names $name, which is no user or group in the image."
		done
	quietly "$root/usr/bin/bayan-display" --version
	LD_LIBRARY_PATH=$root/usr/lib STATE_DIRECTORY=$out quietly "$root/usr/bin/bayan" doctor --config "$out/images/bayan.toml" settings recognition

	quietly buildroot/bundle.sh sign "$work/keys" "$out/images/update" "$out/update.raucb"
	rauc info --keyring "$root/etc/rauc/keyring.pem" --output-format shell "$out/update.raucb" 2>"$work/log" >"$work/bundle"
	grep -qx "RAUC_MF_COMPATIBLE='$(sed -n 's/^compatible=//p' "$root/etc/rauc/system.conf")'" "$work/bundle" ||
		fail "The board would refuse its own bundle."
}

rm -rf "$work"
mkdir -p "$work"
quietly buildroot/bundle.sh key "$work/keys"
cat "$work"/keys/{key,keyring}.pem >"$work/keys/both.pem"

echo "Checking against $(make --silent -C "$buildroot" O="$out" print-version)"
find buildroot -type f -exec "$buildroot/utils/check-package" --br2-external {} +
for board in pi4 pi5 qemu; do
	check_config $board
	check_keyring
	check_hashes
	[[ -z $linux ]] || check_kernel
	make_image
	check_image
	echo "$board: every option survives, its $(jq length "$work/packages.json") packages resolve, and its image of stand-ins passes."
done
[[ -n $linux ]] || echo "The kernel options were not checked. LINUX=/path/to/a/kernel/tree checks them."
