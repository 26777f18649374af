#!/usr/bin/env bash
# Finishes the root file system. Usage: post-build.sh TARGET BOARD
set -euo pipefail
cd "$1"

# The root is read-only, so its mount points must exist already.
mkdir -p data mnt/boot etc/bayan
install -D -m 644 "$BAYAN_KEYRING" etc/rauc/keyring.pem
sed -i "s/^compatible=.*/compatible=bayan-$2/" etc/rauc/system.conf

# The board names itself at its first boot.
rm -f etc/hostname

# Buildroot's entry has the root checked at each boot. With the clock behind, e2fsck would rewrite
# its dates and ask for a reboot, which ends the trial of an update.
: >etc/fstab

# No account has a password, so no screen or serial port asks for one.
mkdir -p etc/systemd/system
ln -sf /dev/null etc/systemd/system/getty.target
