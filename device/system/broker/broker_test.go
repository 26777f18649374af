package broker

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bayan/device/link"
	"bayan/internal/config"
	"bayan/internal/rig"
)

func TestACounterKeepsToItsOwnTopics(t *testing.T) {
	folder, address := t.TempDir(), rig.FreeAddress(t)
	_, digits, _ := net.SplitHostPort(address)
	port, names := rig.Must(strconv.Atoi(digits)), []string{"desk", "شباك: %u ٢"}
	logins := rig.Must(Prepare(folder, port, "site/bayan", names))
	mosquitto := rig.MosquittoIn(t, folder, address)

	// Each asks for every topic, and writes on the other's before its own.
	var spies []*rig.Spy
	for _, login := range logins {
		spies = append(spies, mosquitto.SpyAs(login.Username, login.Password))
	}
	for i, spy := range spies {
		own, other := "site/bayan/"+names[i]+"/sentence", "site/bayan/"+names[1-i]+"/sentence"
		spy.Publish(other, "forged")
		spy.Publish(own, "own")
		rig.Await(t, "its own message", func() bool { return len(spy.Heard(own)) > 0 })
	}
	for i, spy := range spies {
		own, other := "site/bayan/"+names[i]+"/sentence", "site/bayan/"+names[1-i]+"/sentence"
		spy.Publish(own, "last")
		rig.Await(t, "its last message", func() bool { return slices.Contains(spy.Heard(own), "last") })
		if !slices.Equal(spy.Heard(own), []string{"own", "last"}) || spy.Heard(other) != nil {
			t.Errorf("%s heard %q, and of the other %q", names[i], spy.Heard(own), spy.Heard(other))
		}
	}

	invited := link.Settings(rig.Must(config.Load(rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), []byte(Invitation(names[1], logins[1]))))).MQTT)
	invited.Broker = logins[1].Broker // this machine may have no multicast DNS
	byCA := invited
	byCA.Fingerprint, byCA.CA = "", filepath.Join(folder, "identity.pem")
	rig.Check(invited.Probe())
	rig.Check(byCA.Probe())
	for cause, spoil := range map[string]func(*link.Settings){
		"not Authorized":    func(s *link.Settings) { s.Password = logins[0].Password },
		"Authorized":        func(s *link.Settings) { s.Username, s.Password = "", "" },
		"mqtt.fingerprint":  func(s *link.Settings) { s.Fingerprint = strings.Repeat("0", 64) },
		"unknown authority": func(s *link.Settings) { s.Fingerprint = "" },
		"network Error":     func(s *link.Settings) { s.Broker = "tcp://" + address },
	} {
		spoilt := invited
		if spoil(&spoilt); spoilt.Probe() == nil || !strings.Contains(spoilt.Probe().Error(), cause) {
			t.Errorf("want %q, got %v", cause, spoilt.Probe())
		}
	}
}

func TestPairingLastsUntilANameIsTakenOut(t *testing.T) {
	folder := t.TempDir()
	prepare := func(names ...string) []link.Settings { return rig.Must(Prepare(folder, 8883, "bayan", names)) }
	first := prepare("a", "b")
	prepare("a")
	if passwords := string(rig.Must(os.ReadFile(folder + "/passwords"))); strings.Count(passwords, "\n") != 1 {
		t.Errorf("the broker still admits %s", passwords)
	}
	if again := prepare("a", "b"); again[0] != first[0] || again[1].Password == first[1].Password {
		t.Errorf("%v became %v", first, again)
	}
	prepare()
	if _, err := os.Stat(folder + "/mosquitto.conf"); err == nil {
		t.Error("a broker would run for nobody")
	}
}
