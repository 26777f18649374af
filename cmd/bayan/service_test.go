package main

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"bayan/device/doctor"
	"bayan/internal/config"
	"bayan/internal/rig"
)

// underSystemd starts a built program with a notification socket, and returns what reads that.
func underSystemd(t *testing.T, config, program string, args ...string) (process *exec.Cmd, next func() string) {
	socket := rig.Must(net.ListenUnixgram("unixgram", &net.UnixAddr{Name: "@bayan-notify-" + rig.FreeAddress(t)}))
	process = exec.CommandContext(t.Context(), "../../bin/"+program, append(args, "--config", config)...)
	process.Env = append(os.Environ(), "NOTIFY_SOCKET="+socket.LocalAddr().String())
	rig.Check(process.Start())
	t.Cleanup(func() { _, _ = process.Wait(), socket.Close() })
	return process, func() string {
		message := make([]byte, 64)
		rig.Check(socket.SetReadDeadline(time.Now().Add(time.Minute)))
		return string(message[:rig.Must(socket.Read(message))])
	}
}

func TestAnUnattendedBoxWithNoCamera(t *testing.T) {
	t.Parallel()
	folder, console, screens := t.TempDir(), rig.FreeAddress(t), rig.FreeAddress(t)
	config := rig.Write(filepath.Join(folder, "bayan.toml"), []byte("state='.'\n[mqtt]\nbroker='"+rig.Mosquitto(t).URL+
		"'\n[console]\npassword='auto'\n[pages]\ncertificate='auto'\npassword='auto'\nmonitor_password='auto'"))
	_, counter := underSystemd(t, config, "bayan", "run", "--source", "/dev/video-nonesuch", "--console", console)
	_, display := underSystemd(t, config, "bayan-display", "--listen", screens, "--wav", t.TempDir())

	for _, unit := range []struct {
		role, address  string
		next           func() string
		status         int
		health, metric string
	}{
		{"counter", console, counter, 503, `{"camera":"camera /dev/video-nonesuch: it is not plugged in"}`, `bayan_part_up{part="camera"} 0`},
		{"display", screens, display, 200, `"ok":true`, `bayan_speech_total{counter="counter-1",result="failed"} 0`},
	} {
		if said := []string{unit.next(), unit.next(), unit.next()}; strings.Join(said, " ") != "READY=1 WATCHDOG=1 WATCHDOG=1" {
			t.Errorf("the %s told systemd %q", unit.role, said)
		}
		sheet := string(rig.Must(os.ReadFile(filepath.Join(folder, unit.role+"-access.txt"))))
		passwords := regexp.MustCompile(`password.*: (.*)`).FindAllStringSubmatch(sheet, -1)
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM(rig.Must(os.ReadFile(filepath.Join(folder, unit.role+"-certificate.pem"))))
		client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
		gives := func(path, password string, status int, text string) bool {
			response, err := client.Do(rig.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, "https://me:"+password+"@"+unit.address+path, nil)))
			rig.Check(err)
			defer response.Body.Close()
			return response.StatusCode == status && strings.Contains(string(rig.Must(io.ReadAll(response.Body))), text)
		}
		login, monitor := passwords[0][1], passwords[1][1]
		rig.Await(t, "the health of the "+unit.role, func() bool { return gives("/health", monitor, unit.status, unit.health) })
		if !gives("/metrics", monitor, 200, unit.metric) || !gives("/", login, 200, "<html") || !gives("/", monitor, 401, "") || !gives("/metrics", "auto", 401, "") {
			t.Errorf("the %s's pages do not match its sheet: %s", unit.role, sheet)
		}
	}
}

func TestTheProgramThatARoleLeavesOutEndsCleanly(t *testing.T) {
	t.Parallel()
	for role, program := range map[string][]string{"display": {"bayan", "run"}, "counter": {"bayan-display"}} {
		process, next := underSystemd(t, rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), []byte("role='"+role+"'")), program[0], program[1:]...)
		if said, err := next(), process.Wait(); said != "READY=1" || err != nil {
			t.Errorf("%s said %s, and ended with %v", program[0], said, err)
		}
	}
}

func TestDoctorRunsTheChecksThatAreNamed(t *testing.T) {
	if r := bayan(t, "doctor", "settings", "phrasebook"); r.status != 0 || strings.Count(r.out, "\n") != 2 {
		t.Errorf("%+v", r)
	}
	refused := bayan(t, "doctor", "nonesuch")
	for _, check := range doctor.Checks(config.Default()) {
		if refused.status != 2 || !strings.Contains(refused.log, strconv.Quote(check.Name)) {
			t.Errorf("%s cannot be named: %+v", check.Name, refused)
		}
	}
}
