package tryboot

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"bayan/internal/rig"
)

func TestGoodUpdatesAreKept(t *testing.T) {
	p := newPi(t)
	p.expect("A runs 1, A good, B bad, next A")

	p.install("B", "2")
	p.expect("A runs 1, A good, B bad, next B")
	p.shutDown("reboot")
	p.expect("B runs 2, A good, B bad, next A")
	p.ask("set-state B good")
	p.crash()
	p.expect("B runs 2, A good, B good, next B")

	p.install("A", "3")
	p.expect("B runs 2, A bad, B good, next A")
	p.shutDown("reboot")
	p.ask("set-state A good")
	p.shutDown("reboot")
	p.expect("A runs 3, A good, B good, next A")
}

func TestAnUpdateThatDoesNotPassIsLeft(t *testing.T) {
	p := newPi(t)
	p.write("B", "2")
	trial := func() {
		p.shutDown("reboot")
		p.expect("B runs 2, A good, B bad, next A")
	}
	for _, c := range []struct {
		name   string
		befall func()
	}{
		{"the power is cut before the trial", p.crash},
		{"the board is switched off", func() { p.shutDown("poweroff") }},
		{"the trial is called off", func() { p.ask("set-primary A"); p.shutDown("reboot") }},
		{"another install begins", func() { p.ask("set-state B bad"); p.shutDown("reboot") }},
		{"the trial crashes", func() { trial(); p.crash() }},
		{"the trial restarts", func() { trial(); p.shutDown("reboot") }},
		{"the self-test fails", func() { trial(); p.ask("set-state B bad"); p.shutDown("reboot") }},
	} {
		t.Log(c.name)
		p.ask("set-primary B")
		c.befall()
		p.expect("A runs 1, A good, B bad, next A")
	}
}

func TestAKeptSlotGivesWayToTheOneBefore(t *testing.T) {
	p := newPi(t)
	p.install("B", "2")
	p.shutDown("reboot")
	p.ask("set-state B good")
	p.ask("set-state B bad")
	p.shutDown("reboot")
	p.expect("A runs 1, A good, B bad, next A")
}

func TestAutobootIsWrittenOnlyToChangeItAndInPlace(t *testing.T) {
	p := newPi(t)
	path, past := p.path("mnt/boot/autoboot.txt"), time.Unix(1e9, 0)
	rig.Check(os.Chtimes(path, past, past))
	p.ask("set-state A good")
	p.install("B", "2")
	if !rig.Must(os.Stat(path)).ModTime().Equal(past) {
		t.Error("autoboot.txt was written before any slot passed")
	}
	p.shutDown("reboot")
	before := rig.Must(os.Stat(path))
	p.ask("set-state B good")
	if after := rig.Must(os.Stat(path)); !os.SameFile(before, after) || after.Size() != before.Size() {
		t.Error("autoboot.txt was replaced or resized, which a power cut could leave half done")
	}
}

func TestRefusals(t *testing.T) {
	p := newPi(t)
	refuses := func(request, cause string) {
		t.Helper()
		if output, err := p.run("env", p.backend(request)...); err == nil || !strings.Contains(output, cause) {
			t.Errorf("%q: got %q (%v), want a refusal with %q", request, output, err, cause)
		}
	}
	refuses("set-primary B", "holds no system")
	refuses("set-state A bad", "the only one")
	refuses("set-state B good", "not running")
	refuses("set-state C good", "names no slot")
	refuses("set-state A fine", "not a request")
	refuses("", "names no slot")
	p.shutDown("reboot")
	p.expect("A runs 1, A good, B bad, next A")

	p.install("B", "2")
	p.shutDown("reboot")
	refuses("set-state A bad", "the only one") // an install during a trial

	whole := p.read("mnt/boot/autoboot.txt")
	for _, damaged := range []string{"", whole[:len(whole)/2], strings.ReplaceAll(whole, "=3", "=2")} {
		rig.Write(p.path("mnt/boot/autoboot.txt"), []byte(damaged))
		refuses("set-state B good", "is damaged")
	}
}

// serveRAUC starts RAUC with the image's system.conf, on a bus of its own, and returns its client.
func (p *pi) serveRAUC() (rauc func(args ...string) string, stop func()) {
	conf := strings.NewReplacer("=/usr/", "="+overlay+"/usr/", "=/", "="+p.root+"/").
		Replace(string(rig.Must(os.ReadFile(overlay + "/etc/rauc/system.conf"))))
	rig.Write(p.path("system.conf"), []byte(conf))
	rig.Write(p.path("etc/rauc/keyring.pem"), nil)
	for _, root := range []int{5, 6} {
		rig.Write(p.device(root), nil)
	}
	address := "unix:path=" + p.path("run/bus")
	onBus := func(args ...string) []string {
		return slices.Concat(p.environment(), []string{"DBUS_STARTER_BUS_TYPE=session", "DBUS_SESSION_BUS_ADDRESS=" + address, "rauc"}, args)
	}

	bus := exec.CommandContext(p.Context(), "dbus-daemon", "--session", "--nofork", "--address="+address)
	rig.Check(bus.Start())
	rig.Await(p, "the bus", func() bool { _, err := os.Stat(p.path("run/bus")); return err == nil })
	service := exec.CommandContext(p.Context(), "env", onBus("service", "--conf="+p.path("system.conf"), "--override-boot-slot="+p.slot)...)
	rig.Check(service.Start())
	rig.Await(p, "RAUC", func() bool { _, err := p.run("env", onBus("status")...); return err == nil })

	rauc = func(args ...string) string { return p.must("env", onBus(args...)...) }
	return rauc, func() {
		for _, process := range []*exec.Cmd{service, bus} {
			rig.Check(process.Process.Kill())
			_ = process.Wait() // which reports the kill
		}
	}
}

func TestRAUCDrivesTheBackend(t *testing.T) {
	p := newPi(t)
	p.write("B", "2")
	rauc, stop := p.serveRAUC()
	rauc("status", "mark-active", "other")
	stop()

	p.shutDown("reboot")
	rauc, stop = p.serveRAUC()
	rauc("status", "mark-good")
	rauc("status", "mark-bad", "other")
	if status := rauc("status", "--output-format=shell"); !strings.Contains(status, "RAUC_BOOT_PRIMARY='rootfs.1'") {
		t.Errorf("RAUC does not have B as its primary slot:\n%s", status)
	}
	stop()

	p.crash()
	p.expect("B runs 2, A bad, B good, next B")
}
