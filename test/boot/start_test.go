package boot

import (
	"os"
	"regexp"
	"sync"
	"testing"
)

const (
	// installed is the card as its first boot left it.
	installed = images + "installed.img"
	// settings are as Notepad saves them.
	settings = "\ufeffcounter = \"desk\"\r\n" +
		"[leds]\r\ngreen = \"GPIO17\"\r\nyellow = \"GPIO27\"\r\nred = \"GPIO22\"\r\n" +
		"[console]\r\nlisten = \":8081\"\r\npassword = \"auto\"\r\n" +
		"[pages]\r\ncertificate = \"auto\"\r\n"
	// identity is all that must last as long as the board does.
	identity = "hostname; cat /etc/bayan/bayan.toml /mnt/boot/counter-access.txt"
	// heartbeat prints the counter's next state.
	heartbeat = "mosquitto_sub -t bayan/desk/state -R -C 1 -W 10"
)

func needsLong(t *testing.T) {
	t.Helper()
	if !*long {
		t.Skip("boots a board in QEMU: run `make test-boot`")
	}
}

var installing sync.Mutex

// installedBoard is switched off, and has been through its first boot.
func installedBoard(t *testing.T) *board {
	t.Helper()
	needsLong(t)
	t.Parallel()
	installing.Lock()
	defer installing.Unlock()
	if _, err := os.Stat(installed); err != nil {
		TestFirstBoot(t)
	}
	return newBoard(t, installed)
}

func TestFirstBoot(t *testing.T) {
	needsLong(t)
	b := newBoard(t, images+"bayan.img")
	b.offer("bayan.toml", settings)
	b.on()
	b.settle()
	b.run("systemctl is-active bayan bayan-display")
	contains(t, b.read("console"), "U-Boot 20", "Starting slot A")
	contains(t, b.run("uname -m; findmnt -no OPTIONS /; fw_printenv"), "aarch64\nro,", "BOOT_A_LEFT=9")

	contains(t, b.run(heartbeat), `"state":"fault"`, "not plugged in")
	if restarts := b.run("systemctl show --property NRestarts --value bayan"); restarts != "0" {
		t.Errorf("with no camera, Bayan restarted %s times", restarts)
	}

	name := b.run("hostname")
	if !regexp.MustCompile(`^bayan-[0-9a-f]{6}$`).MatchString(name) {
		t.Errorf("the host name is %q", name)
	}
	b.await("resolvectl query -4 --protocol mdns " + name + ".local | grep 169.254")
	for _, secret := range []string{"/mnt/boot/counter-access.txt", "/etc/bayan/bayan.toml", "/data/lib/bayan/counter-access.txt"} {
		contains(t, b.run("! setpriv --reuid nobody --regid nogroup --clear-groups cat "+secret), "Permission denied")
	}

	b.await("! grep 'mnt/boot vfat' /proc/mounts")
	b.cut()
	contains(t, b.bootPartition("mtype", "::counter-access.txt"), "https://"+name+".local:8081/", "password")
	contains(t, b.bootPartition("mtype", "::update.txt"), "passed the self-test in slot A")
	tool(t, "cp", "--sparse=always", b.file("card"), installed)
}

func TestBadSettings(t *testing.T) {
	b := installedBoard(t)
	b.offer("bayan.toml", "countre = \"hall\"\n")
	b.on()
	b.settle()
	contains(t, b.run("cat /mnt/boot/settings-error.txt"), "countre")
	b.run(heartbeat)

	b.cut()
	b.offer("bayan.toml", "role = \"display\"\n[display]\npaired = [\"hall\"]\n")
	b.on()
	b.settle()
	b.run("test ! -e /mnt/boot/settings-error.txt; systemctl is-active bayan-display bayan-broker")
	b.await("! systemctl is-active bayan")
	contains(t, b.run("cat /mnt/boot/display-access.txt"), "ssl://"+b.run("hostname")+".local:8883")
}

func TestHangs(t *testing.T) {
	b := installedBoard(t)
	b.on()
	b.settle()
	b.run("systemctl kill --kill-whom main --signal STOP bayan bayan-display")
	for _, unit := range []string{"bayan", "bayan-display"} {
		b.await("systemctl show --property NRestarts " + unit + " | grep =1 && systemctl is-active " + unit)
		contains(t, b.run("journalctl --unit "+unit), "Watchdog timeout")
	}
	b.run(heartbeat + "; mosquitto_sub -t bayan/desk/display -C 1 -W 10")

	// On this signal systemd freezes, and only the hardware watchdog is left.
	before := b.run(identity)
	b.awaitRestart("kill -ABRT 1")
	b.settle()
	if regexp.MustCompile("Restarting system|Kernel panic").MatchString(b.read("console")) {
		t.Error("Linux restarted the board, so the watchdog did not")
	}
	if after := b.run(identity); after != before {
		t.Errorf("the board was\n%s\nand is now\n%s", before, after)
	}
}
