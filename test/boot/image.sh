#!/usr/bin/env bash
# Makes the boot test's card: image.sh DEBIAN.tar OUT DEB..., as root. It is Debian with Bayan's
# packages, under the overlays and the disk layout of the Buildroot tree.
set -euo pipefail
debian=$1 out=$2
board=buildroot/board/qemu
root=$out/root

rm -rf "$out"
mkdir -p "$root"
tar -xf "$debian" -C "$root" --numeric-owner --exclude='./dev/*'
cp "${@:3}" "$root/tmp"
chroot "$root" sh -c 'dpkg --install /tmp/*.deb && rm /tmp/*.deb'
for overlay in buildroot/overlay $board/overlay test/boot/overlay; do
	cp -r --no-dereference "$overlay/." "$root"
done
buildroot/bundle.sh key "$out/keys"
install -m 644 "$out/keys/keyring.pem" "$root/etc/rauc"

# What Buildroot's configuration and post-build script do for the real image.
mkdir -p "$root"/{data,mnt/boot}
rm -rf "$root"/etc/{hostname,bayan/*} "$root"/var/{cache,lib,log}
: >"$root/etc/machine-id"
ln "$root"/boot/vmlinuz-* "$root/boot/Image"
chroot "$root" mktirfs -o /boot/initrd -m no -M no --include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4,i6300esb "$(ls "$root/lib/modules")"
systemctl --root "$root" --quiet enable systemd-networkd.service test-shell.service /usr/share/systemd/tmp.mount
ln -sf busybox "$root/usr/bin/sh"
for applet in cat chgrp chmod cmp cp grep mv od realpath rm sed sha256sum sleep sync tail tr; do
	ln -s /usr/bin/busybox "$root/usr/local/bin/$applet"
done
rm -f "$root"/etc/systemd/system/timers.target.wants/*

mke2fs -q -t ext4 -O ^has_journal -m 0 -d "$root" "$out/rootfs.ext4" $(($(du -sm "$root" | cut -f1) + 40))M
mkimage -A arm64 -T script -C none -d $board/boot.cmd "$out/boot.scr" >/dev/null
cp bayan.toml "$out"
mkdir "$out/empty"
genimage --loglevel 0 --config $board/genimage.cfg --rootpath "$out/empty" --inputpath "$out" --outputpath "$out" --tmppath "$out/tmp"
cp "$root"/boot/{Image,initrd} "$out"
rm -rf "$root"
chown -R "${SUDO_UID:-0}" "$out"
