# Starts the first slot in BOOT_ORDER that has attempts left, and uses one of them up.
# RAUC changes the same variables from Linux. They fill one sector, which is written whole or not at all.

setenv state ${pxefile_addr_r}
part start virtio ${devnum} 2 sector
virtio read ${state} ${sector} 1
env import -c ${state} 0x200 BOOT_ORDER BOOT_A_LEFT BOOT_B_LEFT
setenv save 'env export -c -s 0x200 ${state} BOOT_ORDER BOOT_A_LEFT BOOT_B_LEFT; virtio write ${state} ${sector} 1'

# The second pass is for a new disk, or one with no attempts left.
for pass in 1 2; do
	for slot in ${BOOT_ORDER}; do
		setenv root
		if test ${slot} = A && test 0x0${BOOT_A_LEFT} -gt 0; then
			setexpr BOOT_A_LEFT ${BOOT_A_LEFT} - 1
			setenv root 3
		elif test ${slot} = B && test 0x0${BOOT_B_LEFT} -gt 0; then
			setexpr BOOT_B_LEFT ${BOOT_B_LEFT} - 1
			setenv root 4
		fi
		if env exists root; then
			run save
			echo "Starting slot ${slot}"
			setenv bootargs root=/dev/vda${root} rootfstype=ext4 ro rootwait rauc.slot=${slot} panic=10 fsck.repair=yes quiet
			# Debian's kernel, which the boot test uses, needs an initrd.
			setenv initrd -
			if test -e virtio ${devnum}:${root} /boot/initrd; then
				load virtio ${devnum}:${root} ${ramdisk_addr_r} /boot/initrd
				setenv initrd ${ramdisk_addr_r}:${filesize}
			fi
			load virtio ${devnum}:${root} ${kernel_addr_r} /boot/Image && booti ${kernel_addr_r} ${initrd} ${fdtcontroladdr}
		fi
	done
	setenv BOOT_ORDER A B
	setenv BOOT_A_LEFT 3
	setenv BOOT_B_LEFT 3
done
reset
