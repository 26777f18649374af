package boot

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bayan/internal/rig"
)

// release is a folder for bundle.sh.
type release struct {
	*testing.T
	folder, root string
}

func newRelease(t *testing.T) release {
	folder := t.TempDir()
	tool(t, "cp", repo+"buildroot/board/qemu/manifest.raucm", folder)
	return release{t, folder, filepath.Join(folder, "rootfs.ext4")}
}

// changed is the board's own system with one file replaced.
func changed(t *testing.T, path string, change func([]byte) []byte) release {
	r := newRelease(t)
	tool(t, "cp", "--sparse=always", images+"rootfs.ext4", r.root)
	file := filepath.Join(t.TempDir(), "file")
	tool(t, "debugfs", "-R", "dump -p "+path+" "+file, r.root)
	rig.Write(file, change(rig.Must(os.ReadFile(file))))
	tool(t, "debugfs", "-w", "-R", "rm "+path, r.root)
	tool(t, "debugfs", "-w", "-R", "write "+file+" "+path, r.root)
	return r
}

// hollow has a kernel and nothing else, so that the kernel panics.
func hollow(t *testing.T) release {
	r, tree := newRelease(t), t.TempDir()
	tool(t, "install", "-D", "-t", tree+"/boot", images+"Image", images+"initrd")
	tool(t, "mke2fs", "-t", "ext4", "-d", tree, r.root, "48M")
	return r
}

func (r release) sign(keys, name string) string {
	bundle := filepath.Join(r.TempDir(), name)
	tool(r.T, repo+"buildroot/bundle.sh", "sign", keys, r.folder, bundle)
	return bundle
}

// insert plugs in a USB stick that holds a bundle, in place of any other.
func (b *board) insert(bundle string) {
	stick := filepath.Join(b.TempDir(), "stick")
	tool(b.T, "mkfs.vfat", "-C", "-F", "32", stick, "1000000")
	tool(b.T, "mcopy", "-i", stick, bundle, "::")
	b.monitor("device_del stick")
	b.await("test ! -e /dev/sda")
	b.monitor("drive_add 0 if=none,format=raw,id=" + filepath.Base(bundle) + ",file=" + stick)
	b.monitor("device_add usb-storage,id=stick,drive=" + filepath.Base(bundle))
}

func (b *board) awaitReport(text string) string {
	b.Helper()
	b.await("grep '" + text + "' /mnt/boot/update.txt")
	return b.run("cat /mnt/boot/update.txt")
}

func (b *board) wantSlots(want string) {
	b.Helper()
	if got := b.slots(); got != want {
		b.Errorf("U-Boot started the slots %s, want %s", got, want)
	}
}

func TestGoodUpdate(t *testing.T) {
	b := installedBoard(t)
	bundle := changed(t, "/etc/debian_version", func([]byte) []byte { return []byte("second") }).sign(images+"keys", "good.raucb")
	b.on()
	b.settle()
	b.run(deleting(rig.Demos()[0]))
	const lasting = identity + "; sha256sum " + book
	before := b.run(lasting)

	// The power fails while slot B is being written.
	b.insert(bundle)
	b.await("set -- $(cat /sys/class/block/vda4/stat); test $7 -gt 20000") // sectors written
	b.cut()
	b.on()
	b.settle()

	b.run("date --set @100")
	b.insert(bundle)
	b.awaitRestart("true")
	b.settle()
	contains(t, b.run("cat /etc/debian_version /mnt/boot/update.txt; fw_printenv"),
		"second", "passed the self-test in slot B", "BOOT_ORDER=B A", "BOOT_B_LEFT=9")
	b.await("journalctl | grep 'has been tried before'") // the stick is still in
	if after := b.run(lasting); after != before {
		t.Errorf("the board was\n%s\nand is now\n%s", before, after)
	}
	b.cut()
	b.on()
	b.settle()
	b.wantSlots("AABB")
}

func TestRefusedUpdates(t *testing.T) {
	b := installedBoard(t)
	r, strangers := hollow(t), t.TempDir()
	unsigned := filepath.Join(t.TempDir(), "unsigned.raucb")
	tool(t, "mksquashfs", r.folder, unsigned)
	tool(t, repo+"buildroot/bundle.sh", "key", strangers)
	altered := r.sign(images+"keys", "altered.raucb")
	content := rig.Must(os.ReadFile(altered))
	content[len(content)/2]++
	rig.Write(altered, content)

	b.on()
	b.settle()
	for _, bundle := range []string{unsigned, r.sign(strangers, "stranger.raucb"), altered} {
		b.insert(bundle)
		b.awaitReport(filepath.Base(bundle) + " was not installed")
	}
	report := b.run("cat /mnt/boot/update.txt")
	t.Log(report)
	contains(t, report, "signature verification failed")
	b.awaitRestart("systemctl reboot")
	b.settle()
	b.wantSlots("AA")
}

// The update's programs start and seem well, but its hand network is damaged.
func TestUpdateThatFailsTheSelfTest(t *testing.T) {
	b := installedBoard(t)
	network := rig.Must(os.ReadFile(repo + "models/vision/networks/hand_landmark_full.int8.tflite"))
	bundle := changed(t, "/usr/bin/bayan", func(program []byte) []byte {
		start := bytes.Index(program, network)
		if start < 0 {
			t.Fatal("the package was built with other networks")
		}
		for run := range bytes.SplitSeq(program[start:][:len(network)], []byte{0, 0}) {
			if len(run) > 8000 { // only weights go on for so long with no small integer among them
				slices.Reverse(run[8 : len(run)-8])
			}
		}
		return program
	}).sign(images+"keys", "blind.raucb")

	b.bootPartition("mcopy", bundle, "::")
	b.on()
	b.awaitRestart("true")
	b.await("systemctl is-active bayan")
	b.awaitRestart("true")
	b.settle()
	contains(t, b.awaitReport("fell back to slot A"), "blind.raucb failed the self-test in slot B", "the drawn signer was not understood")
	contains(t, b.run("journalctl --unit bayan-update; fw_printenv"), "has been tried before", "BOOT_B_LEFT=0")
	b.run(heartbeat)
	b.wantSlots("ABA")
}

func TestUpdateThatDoesNotBoot(t *testing.T) {
	b := installedBoard(t)
	b.bootPartition("mcopy", hollow(t).sign(images+"keys", "hollow.raucb"), "::")
	b.on()
	b.awaitRestart("true")
	b.settle()
	b.awaitReport("hollow.raucb did not work. The board fell back to slot A")
	contains(t, b.read("console"), "Kernel panic")
	b.run(heartbeat)
	b.wantSlots("ABBA")
}
