// Package boot puts an emulated arm64 board through its life. scripts/boot.sh makes its card.
package boot

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"bayan/internal/rig"
)

var long = flag.Bool("long", false, "boot the board that scripts/boot.sh has made")

const (
	repo   = "../../"
	images = repo + "build/boot/images/"
	// patience ends a test that hangs, and times nothing.
	patience = 30 * time.Minute
	journal  = "journalctl --priority warning --lines 40; journalctl --lines 60"
)

// tool runs a program of the host's.
func tool(t *testing.T, name string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v: %s", name, strings.Join(args, " "), err, output)
	}
	return string(output)
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

// board is QEMU's virt machine with a card, a sound card, USB, and a network cable that leads nowhere.
//
// Its clock counts instructions, a thousand million to the second, so that how busy the host is
// decides no deadline inside it.
type board struct {
	*testing.T
	dir string
	// stretch slows all of the guest's clocks by a factor, which makes it that much faster a board.
	stretch int
	devices []string

	qemu     *exec.Cmd
	commands io.Writer
	answers  chan string
	asked    int
}

// newBoard has a copy of a card in it, and is switched off.
func newBoard(t *testing.T, card string) *board {
	t.Helper()
	b := &board{T: t, dir: t.TempDir(), stretch: 1}
	tool(t, "cp", "--sparse=always", card, b.file("card"))
	t.Cleanup(func() {
		b.cut()
		if t.Failed() {
			t.Logf("the console:\n%s", b.read("console"))
		}
	})
	return b
}

func (b *board) file(name string) string { return filepath.Join(b.dir, name) }

func (b *board) read(name string) string {
	content, _ := os.ReadFile(b.file(name)) // QEMU may have yet to make it
	return string(content)
}

// bootPartition runs one of mtools on the card, as an installer's laptop would.
func (b *board) bootPartition(name string, args ...string) string {
	b.Helper()
	return tool(b.T, name, append([]string{"-i", b.file("card") + "@@1M"}, args...)...)
}

func (b *board) offer(name, content string) {
	b.Helper()
	b.bootPartition("mcopy", "-o", rig.Write(b.file(name), []byte(content)), "::")
}

// on gives the board power, and waits for its shell.
func (b *board) on() {
	b.Helper()
	machine := []string{
		"-machine", "virt,acpi=off", "-cpu", "cortex-a76", "-m", "2G", "-nodefaults", "-display", "none",
		"-bios", "/usr/lib/u-boot/qemu_arm64/u-boot.bin",
	}
	tree := b.file("dtb")
	tool(b.T, "qemu-system-aarch64", append(machine, "-machine", "dumpdtb="+tree)...)
	tool(b.T, "fdtput", "-t", "s", tree, "/pl061@9030000", "gpio-line-names", "GPIO17", "GPIO27", "GPIO22")
	tool(b.T, "fdtput", tree, "/timer", "clock-frequency", strconv.Itoa(62_500_000*b.stretch))

	machine = append(machine, "-dtb", tree, "-icount", "shift=0", "-rtc", "base=1970-01-01",
		"-drive", "if=virtio,format=raw,file="+b.file("card"),
		"-chardev", "file,id=console,append=on,path="+b.file("console"), "-serial", "chardev:console",
		"-monitor", "unix:"+b.file("monitor")+",server,nowait",
		"-chardev", "stdio,id=shell,signal=off", "-device", "virtio-serial", "-device", "virtserialport,chardev=shell,name=shell",
		"-netdev", "hubport,id=cable,hubid=0", "-device", "virtio-net,netdev=cable,romfile=",
		"-audiodev", "wav,id=speaker,path="+b.file("sound"), "-device", "intel-hda", "-device", "hda-output,audiodev=speaker",
		"-device", "qemu-xhci", "-trace", "pl061_set_output", "-D", b.file("gpio"))
	if b.stretch == 1 { // the watchdog keeps true time
		machine = append(machine, "-device", "i6300esb")
	}
	b.qemu = exec.CommandContext(b.Context(), "qemu-system-aarch64", append(machine, b.devices...)...)
	var complaints bytes.Buffer
	b.qemu.Stderr = &complaints
	b.commands = rig.Must(b.qemu.StdinPipe())
	lines := bufio.NewScanner(rig.Must(b.qemu.StdoutPipe()))
	lines.Buffer(nil, 16<<20)
	rig.Check(b.qemu.Start())
	answers := make(chan string, 100)
	b.answers = answers
	go func() {
		defer close(answers)
		for lines.Scan() {
			answers <- lines.Text()
		}
	}()
	if b.next() != "started" {
		b.cut()
		b.Fatal("QEMU ended: ", &complaints)
	}
}

// cut takes the power away, with no warning.
func (b *board) cut() {
	if b.qemu != nil {
		_ = b.qemu.Process.Kill() // it may have ended
		_ = b.qemu.Wait()
		b.qemu = nil
	}
}

func (b *board) next() string {
	b.Helper()
	select {
	case line := <-b.answers:
		return line
	case <-time.After(patience):
		b.Fatal("the board does not answer")
		return ""
	}
}

var errRestarted = errors.New("the board restarted")

func (b *board) try(command string) (string, error) {
	b.Helper()
	b.asked++
	rig.Must(fmt.Fprintln(b.commands, b.asked, base64.StdEncoding.EncodeToString([]byte(command))))
	for {
		switch fields := append(strings.Fields(b.next()), "", ""); fields[0] {
		case "":
			b.Fatal("QEMU ended")
		case "started":
			return "", errRestarted
		case strconv.Itoa(b.asked):
			output := strings.TrimSpace(string(rig.Must(base64.StdEncoding.DecodeString(fields[2]))))
			if fields[1] != "0" {
				return output, errors.New("status " + fields[1])
			}
			return output, nil
		}
	}
}

// run gives the output of a shell command on the board, which must succeed.
func (b *board) run(command string) string {
	b.Helper()
	output, err := b.try(command)
	if err != nil {
		journal, _ := b.try(journal)
		b.Fatalf("%s: %v: %s\nthe journal:\n%s", command, err, output, journal)
	}
	return output
}

// until is a command that waits for another to succeed, within reason.
func (b *board) until(condition string) string {
	return fmt.Sprintf("for _ in $(seq %d); do { %s; } >/dev/null 2>&1 && exit; sleep 1; done; exit 1", 180/b.stretch, condition)
}

func (b *board) await(condition string) {
	b.Helper()
	b.run(b.until(condition))
}

// awaitRestart runs a command, and waits for the boot that it leads to.
func (b *board) awaitRestart(command string) {
	b.Helper()
	if output, err := b.try(command + "; sleep 900; " + journal); !errors.Is(err, errRestarted) {
		b.Fatalf("the board did not restart after %q: %s", command, output)
	}
}

// settle waits for the boot to end, which it must with no failed unit.
func (b *board) settle() {
	b.Helper()
	b.run("systemctl is-system-running --wait || { systemctl --failed; exit 1; }")
}

// slots lists those that U-Boot has started, in order.
func (b *board) slots() (slots string) {
	for _, match := range regexp.MustCompile(`Starting slot (\w)`).FindAllStringSubmatch(b.read("console"), -1) {
		slots += match[1]
	}
	return slots
}

// monitor gives QEMU a command, and waits for the prompt that follows it.
func (b *board) monitor(command string) {
	connection := rig.Must(new(net.Dialer).DialContext(b.Context(), "unix", b.file("monitor")))
	defer connection.Close()
	rig.Must(fmt.Fprintln(connection, command))
	for said := ""; strings.Count(said, "(qemu)") < 2; {
		chunk := make([]byte, 4096)
		said += string(chunk[:rig.Must(connection.Read(chunk))])
	}
}
