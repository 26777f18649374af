// Package fleet tries the built hub with real brokers, databases, browsers and streams. All but the
// trials of SQLite need `make test-fleet`.
package fleet

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"bayan/internal/rig"
)

var long = flag.Bool("long", false, "run the trials that take minutes, or recognise video in real time")

const password = "the hub's password"

func needLong(t *testing.T) {
	if !*long {
		t.Skip("it is long: use make test-fleet")
	}
}

// start runs a program until the test ends, or it is killed. A failed test shows the end of its log.
func start(t *testing.T, program string, args ...string) (kill func()) {
	log := rig.Must(os.CreateTemp(t.TempDir(), "log"))
	command := exec.CommandContext(context.WithoutCancel(t.Context()), program, args...)
	command.Stdout, command.Stderr = log, log
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	rig.Check(command.Start())
	kill = sync.OnceFunc(func() {
		_ = command.Process.Kill() // unless it has ended
		_ = command.Wait()
	})
	t.Cleanup(func() {
		kill()
		if text := rig.Must(os.ReadFile(log.Name())); log.Close() == nil && t.Failed() {
			t.Logf("%s said: %s", filepath.Base(program), text[max(len(text)-2000, 0):])
		}
	})
	return kill
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", program, err, output)
	}
	return strings.TrimSpace(string(output))
}

func port(address string) string { return address[strings.LastIndex(address, ":")+1:] }

// settings writes a bayan.toml with a state folder of its own.
func settings(t *testing.T, format string, args ...any) string {
	return rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), fmt.Appendf(nil, "state = 'state'\n"+format, args...))
}

// hub is the built program, serving HTTPS.
type hub struct {
	rig.API
	config string
	kill   func()
}

func hubSettings(t *testing.T, mqtt, database string) string {
	return settings(t, "[mqtt]\n%s\n[pages]\ncertificate = 'auto'\n[hub]\npassword = %q\ndatabase = %q", mqtt, password, database)
}

func startHub(t *testing.T, config string) *hub {
	address := rig.FreeAddress(t)
	h := &hub{rig.Login("https://"+address, password), config, start(t, "../../bin/bayan", "hub", "--config", config, "--listen", address)}
	rig.AwaitListener(t, "the hub", address)
	return h
}

func keyFile(config string) string {
	return filepath.Join(filepath.Dir(config), "state/hub-signing.key")
}

// mariaDB starts a server, and returns a function that makes a database in it. With a certificate, the server
// refuses any connection that is not encrypted.
func mariaDB(t *testing.T, c *certificate) (create func() string) {
	folder, address := t.TempDir(), rig.FreeAddress(t)
	own := []string{"--no-defaults", "--datadir=" + folder + "/data", "--user=" + rig.Must(user.Current()).Username}
	run(t, "mariadb-install-db", append(own, "--auth-root-authentication-method=normal", "--skip-test-db")...)
	var query string
	if c != nil {
		own = append(own, "--ssl-cert="+c.file, "--ssl-key="+c.key, "--require-secure-transport")
		query = "?ca=" + url.QueryEscape(c.authority)
	}
	start(t, "/usr/sbin/mariadbd", append(own, "--bind-address=127.0.0.1", "--port="+port(address), "--socket="+folder+"/s")...)
	rig.AwaitListener(t, "MariaDB", address)
	made := 0
	return func() string {
		made++
		run(t, "mariadb", "--no-defaults", "--socket="+folder+"/s", "--user=root", "--execute", fmt.Sprint("CREATE DATABASE bayan", made))
		return fmt.Sprintf("mysql://root@%s/bayan%d%s", address, made, query)
	}
}
