// Package tryboot tests the Raspberry Pi's RAUC backend on the card that post-image.sh makes. The
// Pi's firmware cannot be emulated, so pi.start follows Raspberry Pi's description of autoboot.txt.
package tryboot

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bayan/internal/rig"
)

var (
	boards  = rig.Must(filepath.Abs("../../buildroot/board"))
	overlay = boards + "/pi/overlay"
)

// pi is a board with a new card in it. What the backend sees of it is under root.
type pi struct {
	*testing.T
	root       string
	card       *os.File
	partitions map[int]extent
	slot       string // the one that is running
}

type extent struct{ start, size int64 }

func newPi(t *testing.T) *pi {
	t.Helper()
	p := &pi{T: t, root: t.TempDir()}
	// The image's shell and tools are BusyBox's.
	for _, folder := range []string{"bin", "dev", "mnt/boot"} {
		rig.Check(os.MkdirAll(p.path(folder), 0o700))
	}
	for _, tool := range []string{"sh", "cat", "dd", "grep", "rm", "sed"} {
		rig.Check(os.Symlink(rig.Must(exec.LookPath("busybox")), p.path("bin/"+tool)))
	}
	rig.Check(os.Symlink("/bin/true", p.path("bin/sync"))) // which would wait for every disk of this machine
	p.card = rig.Must(os.OpenFile(p.build("1")+"/bayan.img", os.O_RDWR, 0))
	t.Cleanup(func() { p.card.Close() })
	p.readPartitions()
	for _, n := range []int{2, 3} {
		at := p.partitions[n]
		p.must("dd", "if="+p.card.Name(), "of="+p.device(n), "bs=1M", "conv=sparse", "iflag=skip_bytes,count_bytes",
			fmt.Sprint("skip=", at.start), fmt.Sprint("count=", at.size))
	}
	p.start(false)
	return p
}

func (p *pi) path(name string) string { return filepath.Join(p.root, name) }
func (p *pi) device(n int) string     { return p.path(fmt.Sprint("dev/mmcblk0p", n)) }
func (p *pi) read(name string) string { return string(rig.Must(os.ReadFile(p.path(name)))) }

func (p *pi) run(program string, args ...string) (string, error) {
	command := exec.CommandContext(p.Context(), program, args...)
	command.Env = append(os.Environ(), "PATH="+os.Getenv("PATH")+":/usr/sbin", "BAYAN_CHECKOUT_VERSION=test")
	output, err := command.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

func (p *pi) must(program string, args ...string) string {
	p.Helper()
	output, err := p.run(program, args...)
	if err != nil {
		p.Fatalf("%s %q: %v: %s", program, args, err, output)
	}
	return output
}

// build makes the images of a system whose kernel and root are only its version.
func (p *pi) build(version string) string {
	images := p.TempDir()
	for _, name := range []string{"Image", "board.dtb", "rootfs.ext4"} {
		rig.Write(filepath.Join(images, name), []byte(version))
	}
	for _, name := range []string{"config.txt", "cmdline.txt"} {
		rig.Write(filepath.Join(images, "rpi-firmware", name), rig.Must(os.ReadFile(filepath.Join(boards, "pi", name))))
	}
	p.must(boards+"/post-image.sh", images, "pi4")
	return images
}

// readPartitions numbers the card's partitions as Linux does: the logical ones from 5.
func (p *pi) readPartitions() {
	entry := func(table int64, i int) extent {
		raw := make([]byte, 8)
		rig.Must(p.card.ReadAt(raw, table+446+16*int64(i)+8))
		return extent{512 * int64(binary.LittleEndian.Uint32(raw)), 512 * int64(binary.LittleEndian.Uint32(raw[4:]))}
	}
	p.partitions = map[int]extent{1: entry(0, 0), 2: entry(0, 1), 3: entry(0, 2)}
	extended := entry(0, 3).start
	for n, table := 5, extended; ; n++ {
		logical, next := entry(table, 0), entry(table, 1)
		p.partitions[n] = extent{table + logical.start, logical.size}
		if next.size == 0 {
			return
		}
		table = extended + next.start
	}
}

// bootPartition is the first partition, as mtools names it.
func (p *pi) bootPartition() string { return fmt.Sprint(p.card.Name(), "@@", p.partitions[1].start) }

// start does what the firmware does: it reads autoboot.txt, and runs the partition that it names.
func (p *pi) start(tryboot bool) {
	p.Helper()
	p.must("mcopy", "-n", "-i", p.bootPartition(), "::autoboot.txt", p.path("mnt/boot"))
	autoboot, settings, passes := p.read("mnt/boot/autoboot.txt"), map[string]string{}, true
	for line := range strings.FieldsSeq(autoboot) {
		if key, value, ok := strings.Cut(line, "="); !ok {
			passes = line == "[all]" || line == "[tryboot]" && tryboot
		} else if passes {
			settings[key] = value
		}
	}
	if len(autoboot) > 512 || settings["tryboot_a_b"] != "1" {
		p.Fatalf("the firmware would not follow this autoboot.txt:\n%s", autoboot)
	}
	firmware := p.path("dev/mmcblk0p" + settings["boot_partition"])
	p.must("mtype", "-i", firmware, "::config.txt")
	cmdline := p.must("mtype", "-i", firmware, "::cmdline.txt")

	var root int
	rig.Must(fmt.Sscanf(cmdline, "root=/dev/mmcblk0p%d rauc.slot=%s", &root, &p.slot))
	if kernel := p.must("mtype", "-i", firmware, "::Image"); kernel != p.version(root) {
		p.Fatalf("kernel %q started with root %q", kernel, p.version(root))
	}
	rig.Write(p.path("proc/cmdline"), []byte(cmdline+"\n"))
	rig.Write(p.path("version"), []byte(p.version(root)))
	rig.Check(os.RemoveAll(p.path("run")))
	rig.Check(os.MkdirAll(p.path("run/systemd"), 0o700))
}

func (p *pi) version(root int) string {
	version := make([]byte, 1)
	rig.Must(p.card.ReadAt(version, p.partitions[root].start))
	return string(version)
}

func (p *pi) unmount() {
	p.must("mcopy", "-o", "-i", p.bootPartition(), p.path("mnt/boot/autoboot.txt"), "::")
}

// crash is a power cut, a panic or the watchdog.
func (p *pi) crash() {
	p.Helper()
	p.unmount()
	p.start(false)
}

// shutDown runs systemd's last hook for a "reboot" or a "poweroff", and starts the board again.
func (p *pi) shutDown(verb string) {
	p.Helper()
	p.unmount()
	p.must("env", p.script("usr/lib/systemd/system-shutdown/tryboot", verb)...)
	argument, _ := os.ReadFile(p.path("run/systemd/reboot-param"))
	p.start(string(argument) == "0 tryboot\n")
}

// environment is, as arguments for env, what a script needs to run on this board.
func (p *pi) environment() []string {
	return []string{"TRYBOOT_ROOT=" + p.root, "PATH=" + p.path("bin") + ":/usr/bin"}
}

func (p *pi) script(name string, args ...string) []string {
	return append(append(p.environment(), "sh", filepath.Join(overlay, name)), args...)
}

func (p *pi) backend(request string) []string {
	return p.script("usr/libexec/bayan/tryboot", strings.Fields(request)...)
}

func (p *pi) ask(request string) string {
	p.Helper()
	return p.must("env", p.backend(request)...)
}

// write copies a new version to the devices that system.conf gives a slot.
func (p *pi) write(slot, version string) {
	update := p.build(version) + "/update/"
	conf := string(rig.Must(os.ReadFile(overlay + "/etc/rauc/system.conf")))
	partition := func(class string) (n int) {
		_, section, _ := strings.Cut(conf, fmt.Sprintf("[slot.%s.%d]\n", class, slot[0]-'A'))
		rig.Must(fmt.Sscanf(section, "device=/dev/mmcblk0p%d", &n))
		return n
	}
	rig.Must(p.card.WriteAt(rig.Must(os.ReadFile(update+"rootfs.ext4")), p.partitions[partition("rootfs")].start))
	p.must("cp", update+"firmware.vfat", p.device(partition("firmware")))
}

// install makes the calls that `rauc install` makes, which itself needs root and dm-verity.
func (p *pi) install(slot, version string) {
	p.Helper()
	p.ask("set-state " + slot + " bad")
	p.write(slot, version)
	p.ask("set-primary " + slot)
}

// expect compares what is running, and what the backend says of the slots.
func (p *pi) expect(want string) {
	p.Helper()
	got := fmt.Sprintf("%s runs %s, A %s, B %s, next %s", p.slot, p.read("version"), p.ask("get-state A"), p.ask("get-state B"), p.ask("get-primary"))
	if got != want {
		p.Fatalf("got %q, want %q", got, want)
	}
}
