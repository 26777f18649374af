#!/usr/bin/env bash
# Makes the arm64 Debian 12 that the boot test starts from: debian.sh OUT.tar, as root.
# It holds nothing of Bayan, and is kept until this file changes.
set -euo pipefail

# systemd does this when qemu-user-static is installed, but a container has no systemd.
if ! arch-test arm64 >/dev/null; then
	mountpoint -q /proc/sys/fs/binfmt_misc || mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
	cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
fi

packages=(
	linux-image-arm64 tiny-initramfs systemd-sysv systemd-resolved udev dbus busybox e2fsprogs dosfstools
	rauc-service libubootenv-tool v4l-utils mosquitto-clients
	libopencv-{core,imgproc,imgcodecs,videoio}406 libopenblas0-pthread mosquitto espeak-ng alsa-utils
)
# Every update copies the whole root under emulation, so what is never read is left out.
unused=(
	/usr/share/{doc,info,locale,icons,proj,poppler}/'*' /usr/share/man/'*'.gz '/usr/lib/linux-image-*/*'
	/usr/lib/aarch64-linux-gnu/{'dri/*','libLLVM*','libz3*'}
	/lib/modules/'*'/kernel/{drivers/{gpu,infiniband,iio,staging,net/ethernet,net/wireless},fs/{btrfs,xfs,ocfs2,nfs*},sound/soc}/'*'
)
mmdebstrap --variant=essential --architectures=arm64 --include="${packages[*]}" --format=tar \
	"${unused[@]/#/--dpkgopt=path-exclude=}" \
	bookworm "$1.part"
mv "$1.part" "$1"
