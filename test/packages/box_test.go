// Package packages installs the Debian packages in a clean root, and boots copies of it under
// systemd-nspawn, on a network of their own. `make test-deb` runs it, as root.
package packages

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"bayan/internal/rig"
)

var long = flag.Bool("long", false, "install and boot the packages")

func try(script string, args ...string) (string, error) {
	output, err := exec.CommandContext(context.Background(), "sh", append([]string{"-ec", script, "sh"}, args...)...).CombinedOutput()
	return string(output), err
}

func must(t *testing.T, script string, args ...string) string {
	t.Helper()
	output, err := try(script, args...)
	if err != nil {
		t.Fatalf("%s %q: %v: %s", script, args, err, output)
	}
	return output
}

// install makes a minimal Debian, with nothing of Bayan's but what the packages bring.
func install(t *testing.T) (root string) {
	if !*long {
		t.Skip("it is long, and needs root: use make test-deb")
	}
	root = filepath.Join(t.TempDir(), "root")
	must(t, `. /etc/os-release; mkdir "$1"; mmdebstrap --quiet --variant=apt --include=systemd-sysv,dbus,avahi-daemon,libnss-mdns,curl \
		--customize-hook="cp '$2'/*_$3.deb \"\$1/opt\"" --customize-hook='chroot "$1" sh -c "apt-get install -qq --no-install-recommends /opt/*.deb"' \
		"$VERSION_CODENAME" "$1"`, root, rig.Must(filepath.Abs("../../build/deb")), runtime.GOARCH)
	return root
}

// network is a switch with no router, DHCP or DNS.
func network(t *testing.T, name string) string {
	name = fmt.Sprint("bayan-", os.Getpid(), "-", name)
	must(t, `ip netns add "$1"; ip -n "$1" link add switch up type bridge`, name)
	t.Cleanup(func() { must(t, `ip netns delete "$1"`, name) })
	return name
}

// box is a running system.
type box struct {
	t    *testing.T
	root string
	init string // its first process
}

// boot starts a copy of a root, with its settings file, as host number n of a network.
func boot(t *testing.T, root, lan string, n int, name, settings string) *box {
	b, own := &box{t: t, root: root + "-" + name}, network(t, name)
	must(t, `cp -a "$1" "$2"; echo "$3" >"$2/etc/hostname"; : >"$2/etc/machine-id"; printf %s "$4" >"$2/etc/bayan/bayan.toml"`, root, b.root, name, settings)
	must(t, `ip -n "$1" link add "port$3" up master switch type veth peer name eth0 netns "$2"
		ip -n "$2" address add "169.254.0.$3/16" dev eth0; ip -n "$2" link set eth0 up; ip -n "$2" link set lo up`, lan, own, fmt.Sprint(n))
	// Each system needs control groups of its own, and this machine may have no systemd to make them.
	const groups = `for tree in $(findmnt -no TARGET -t cgroup2; findmnt -no TARGET -t cgroup -O name=systemd); do `
	t.Cleanup(func() { must(t, groups+`find "$tree/$1" -depth -type d -delete; done`, own) })
	nspawn := exec.CommandContext(t.Context(), "sh", "-ec", groups+`mkdir "$tree/$0"; echo $$ >"$tree/$0/cgroup.procs"; done; exec "$@"`, own,
		"systemd-nspawn", "--quiet", "--boot", "--register=no", "--keep-unit", "--console=pipe",
		"--resolv-conf=off", "--directory", b.root, "--machine", own, "--hostname", name, "--network-namespace-path", "/run/netns/"+own)
	nspawn.Cancel = func() error { return nspawn.Process.Signal(syscall.SIGTERM) }
	rig.Check(nspawn.Start())
	t.Cleanup(func() { _ = nspawn.Wait() })
	rig.Await(t, name+" to boot", func() bool {
		child, _ := try(`pgrep --parent "$1" --exact systemd`, fmt.Sprint(nspawn.Process.Pid))
		b.init = strings.TrimSpace(child)
		return b.init != ""
	})
	b.await("systemctl is-system-running || systemctl --failed", "running\n")
	return b
}

const enter = `init=$1; shift; exec nsenter --target "$init" --all env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 sh -ec "$@"`

func (b *box) run(script string) string {
	b.t.Helper()
	return must(b.t, enter, b.init, script)
}

func (b *box) says(script string) string {
	output, _ := try(enter, b.init, script)
	return output
}

func (b *box) await(script, text string) {
	b.t.Helper()
	defer func() {
		if b.t.Failed() {
			b.t.Log(b.says(script), b.says("journalctl -n 40"))
		}
	}()
	rig.Await(b.t, script+" to say "+text, func() bool { return strings.Contains(b.says(script), text) })
}

// settle does what an installer does after editing the settings.
func (b *box) settle(settings string) {
	rig.Check(os.WriteFile(b.root+"/etc/bayan/bayan.toml", []byte(settings), 0))
	b.run("systemctl restart bayan bayan-display")
}
