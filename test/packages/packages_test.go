package packages

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/figure"
)

const (
	silent  = "[speech]\ndevice = 'null'\n" // these boxes have no sound card
	drawn   = "[camera]\nsource = 'demo'\n"
	screens = "curl -sm 1 127.0.0.1:8080/staff-events"
)

func TestPackages(t *testing.T) {
	root, lan := install(t), network(t, "lan")
	t.Run("a real clip", func(t *testing.T) {
		clip := rig.Data(t, "karsl50/01/0418/1.mp4")
		said := must(t, `cp "$2" "$1/opt/clip.mp4"; unshare --net systemd-nspawn -q --register=no --keep-unit -PD "$1" bayan recognize --json --mirrored /opt/clip.mp4`, root, clip)
		if !strings.Contains(said, `"outcome":"sure","entry":"0418"`) {
			t.Error(said)
		}
	})
	t.Run("one box", func(t *testing.T) { oneBox(t, root, lan) })
	t.Run("pairing", func(t *testing.T) { pairing(t, root, lan) })
}

func oneBox(t *testing.T, root, lan string) {
	b, entry := boot(t, root, lan, 9, "single", string(rig.Must(os.ReadFile(root+"/etc/bayan/bayan.toml")))), rig.Demos()[0]
	b.await("curl -s 127.0.0.1:8081/health", "not plugged in")
	if open := b.run("grep -h ' 0A ' /proc/net/tcp /proc/net/tcp6 | grep -v -e ': 0100007F:' -e ': 00000000000000000000000001000000:' || true"); open != "" {
		t.Errorf("by default it listens beyond loopback: %s", open)
	}
	b.settle(drawn + silent)
	b.await(screens, `"spoken":true`)
	b.await("curl -sm 1 127.0.0.1:8079/events", entry.Text)

	b.run("systemctl start bayan-hub")
	b.await("curl -s 127.0.0.1:8082/health", `"ok":true`)

	// A take is taught, in the service's own sandbox.
	rig.Write(b.root+"/opt/take.mp4", rig.Must(os.ReadFile(rig.Film(t, figure.Perform(entry.Guide)))))
	b.run("curl -sS --fail-with-body --data-binary @/opt/take.mp4 '127.0.0.1:8081/file/take?name=take.mp4&signer=teacher&entry=" + entry.ID + "'")
	b.await("curl -s 127.0.0.1:8081/book", `"signers":["teacher"]`)

	const stored = "cat /etc/bayan/bayan.toml /var/lib/bayan/counter-1/phrasebook.bayan | sha256sum"
	const process = "systemctl show --property=MainPID bayan"
	before, old := b.run(stored), b.run(process)
	b.run(`for deb in /opt/*.deb; do
		dpkg-deb --raw-extract "$deb" /opt/newer; sed -i 's/^Version: .*/&.1/' /opt/newer/DEBIAN/control
		dpkg-deb -Znone --build /opt/newer /opt/newer.pkg; dpkg --install /opt/newer.pkg; rm -r /opt/newer; done`)
	b.await("curl -s 127.0.0.1:8081/book", `"signers":["teacher"]`)
	b.await(screens, `"spoken":true`)
	if b.run(process) == old || strings.Contains(b.run("journalctl --all"), entry.Text) {
		t.Error("an upgrade must restart the program, and the journal must hold no sentence")
	}
	if b.run("dpkg --purge bayan bayan-display"); b.run(stored) != before || b.says("systemctl is-active bayan bayan-display bayan-hub") != "inactive\ninactive\ninactive\n" {
		t.Error("the settings or the phrasebook were lost, or a program still runs")
	}
}

// pairing follows docs/install.md.
func pairing(t *testing.T, root, lan string) {
	display := boot(t, root, lan, 1, "screen", "role = 'display'\n[display]\npaired = ['desk-1', 'desk-2']\n"+silent)
	sheet := display.run("cat /var/lib/bayan-display/display-access.txt")
	_, lines, _ := strings.Cut(strings.Split(sheet, "# For the")[1], "\n")
	counter := boot(t, root, lan, 2, "desk", lines+drawn+"[console]\nlisten = ':8081'\npassword = 'auto'\n[pages]\ncertificate = 'auto'\n")
	display.await(screens, `"spoken":true`)

	// A third box knows all that the network shows, but no password.
	guess := regexp.MustCompile(`password = .*`).ReplaceAllString(lines, `password = "AAAAA-AAAAA-AAAAA-AAAAA"`)
	third := boot(t, root, lan, 3, "third", guess)
	third.await("journalctl -u bayan", "not Authorized")
	third.settle(strings.Replace(lines, `counter = "desk-1"`, `counter = "desk-2"`, 1) + drawn) // and then one counter's password
	third.await("journalctl -u bayan", "no answer came from a display")
	display.await("curl -s 127.0.0.1:8080/health", `"faults":{"counter desk-2":"it is not heard"}`)

	// It can still be the installer's laptop.
	access := counter.run("cat /var/lib/bayan/counter-access.txt")
	found := regexp.MustCompile(`address: (.*)\n.*\npassword.*: (.*)`).FindStringSubmatch(access)
	third.await("curl -sk "+found[1], "needs the site's password")
	third.await("curl -sk -u any:"+found[2]+" "+found[1]+"health", `"ok":true`)

	display.settle("role = 'display'\n[display]\npaired = ['desk-2']\n" + silent)
	counter.await("curl -sk -u any:"+found[2]+" "+found[1]+"health", "no display is heard")
	counter.await("bayan doctor broker", "not Authorized")
}
