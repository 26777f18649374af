package config

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	// A repeat with a bound would take megabytes to compile, at the start of every command.
	level       = regexp.MustCompile(`^[^/+#$\pC]+$`)
	fingerprint = regexp.MustCompile(`^([[:xdigit:]]{2}:?){32}$`)
	publicKey   = regexp.MustCompile(`^[[:alnum:]+/]{43}=$`)
	language    = regexp.MustCompile(`^[a-z]{2}$`)
	plain       = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_-]*$`)
)

// isLevel admits one level of an MQTT topic: no wildcard, no separator, and not a broker's own $SYS.
func isLevel(name string) bool { return level.MatchString(name) && utf8.RuneCountInString(name) <= 64 }

// Plain says what IsPlain admits.
const Plain = "1 to 64 letters, digits, - and _"

// IsPlain reports whether a name suits a topic on any broker, a path and a file alike.
func IsPlain(name string) bool { return plain.MatchString(name) && isLevel(name) }

// Check names every key whose value cannot work.
func (c *Config) Check() error {
	var faults []error
	need := func(ok bool, key, want string) {
		if !ok {
			faults = append(faults, fmt.Errorf("%s must be %s", key, want))
		}
	}
	between := func(key string, value, low, high float64) {
		need(value >= low && value <= high, key, fmt.Sprintf("from %g to %g, not %g", low, high, value))
	}
	need(slices.Contains([]string{"both", "counter", "display"}, c.Role), "role", `"both", "counter" or "display"`)
	need(isLevel(c.Counter) && c.Counter != "..", "counter", "a name of 1 to 64 characters, without / + # or $")
	need(c.Camera.Source != "", "camera.source", `"auto", "demo", a device, a stream or a file`)
	between("camera.width", float64(c.Camera.Width), 160, 4096)
	between("camera.height", float64(c.Camera.Height), 120, 4096)
	between("camera.fps", float64(c.Camera.FPS), 5, 120)
	need(slices.Contains([]int{0, 90, 180, 270}, c.Camera.Rotate), "camera.rotate", "0, 90, 180 or 270")
	between("segment.rest", c.Segment.Rest, 0.05, 5)
	between("segment.lost", c.Segment.Lost, 0.2, 5)
	between("segment.hold", c.Segment.Hold, 1, 30)
	between("segment.max_length", c.Segment.MaxLength, 2, 120)
	for node := range strings.SplitSeq(c.MQTT.Broker, ",") {
		host, secure := broker(strings.TrimSpace(node))
		need(host != "", "mqtt.broker", "an address such as tcp://127.0.0.1:1883 or ssl://host:8883")
		need(host == "" || secure || isLoopback(host) || c.MQTT.Unencrypted, "mqtt.broker", "an ssl:// address, or sentences would cross the network in the clear (mqtt.unencrypted allows that)")
	}
	need(c.MQTT.CA == "" || c.MQTT.Fingerprint == "", "mqtt.ca", "empty if mqtt.fingerprint is set")
	need(c.MQTT.Fingerprint == "" || fingerprint.MatchString(c.MQTT.Fingerprint), "mqtt.fingerprint", "a SHA-256 of 64 hexadecimal digits")
	if c.MQTT.CA != "" {
		file, err := os.ReadFile(c.MQTT.CA)
		need(x509.NewCertPool().AppendCertsFromPEM(file), "mqtt.ca", fmt.Sprint("a PEM file of certificates: ", cmp.Or(err, errors.New("it holds none"))))
	}
	levels := strings.Split(c.MQTT.Prefix, "/")
	need(len(levels) <= 8 && !slices.ContainsFunc(levels, func(l string) bool { return !isLevel(l) }), "mqtt.prefix", "names joined by /, without + # or $")
	need(c.Preset == "counter" || c.Preset == "classroom", "preset", `"counter" or "classroom"`)
	z := c.Visit.Zone
	need(len(z) == 4 && 0 <= z[0] && z[0] < z[2] && z[2] <= 1 && 0 <= z[1] && z[1] < z[3] && z[3] <= 1, "visit.zone", "[left, top, right, bottom], from 0 to 1")
	need(!c.Visit.AskForTakes || c.Console.Listen != Off, "visit.ask_for_takes", "false while the console, which reviews them, is off")
	between("compose.pause", c.Compose.Pause, 0.5, 10)
	need(c.Refine.URL == "" || isModel(c.Refine.URL), "refine.url", "an https:// address, or an http:// one on loopback, such as http://127.0.0.1:11434/v1")
	between("refine.deadline", c.Refine.Deadline, 0.2, 10)
	need(c.Transcribe.URL == "" || isModel(c.Transcribe.URL), "transcribe.url", "an https:// address, or an http:// one on loopback, such as http://127.0.0.1:8090/v1")
	need(c.Transcribe.Model != "", "transcribe.model", "the name of one of the server's models")
	need(language.MatchString(c.Transcribe.Language), "transcribe.language", `a code of two letters, such as "ar"`)
	between("transcribe.deadline", c.Transcribe.Deadline, 1, 120)
	need(c.Buttons.Talk == "" || c.Transcribe.URL != "", "buttons.talk", "empty unless transcribe.url is set")
	need(c.Interpreter.Webhook == "" || isWeb(c.Interpreter.Webhook), "interpreter.webhook", "an https:// or http:// address")
	need(c.Interpreter.Video == "" || isWeb(c.Interpreter.Video) && len(c.Interpreter.Video) <= 300, "interpreter.video", "an https:// address of at most 300 characters")
	between("interpreter.wait", c.Interpreter.Wait, 1, 3600)
	pins := []string{c.LEDs.Green, c.LEDs.Yellow, c.LEDs.Red}
	need(c.Buttons.Interpreter == "" || !slices.Contains(append(pins, c.Buttons.Pause), c.Buttons.Interpreter), "buttons.interpreter", "a pin of its own")
	need(c.Buttons.Pause == "" || !slices.Contains(pins, c.Buttons.Pause), "buttons.pause", "a pin of its own")
	need(c.Buttons.Talk == "" || !slices.Contains(append(pins, c.Buttons.Pause, c.Buttons.Interpreter), c.Buttons.Talk), "buttons.talk", "a pin of its own")
	strong := func(key, password string) {
		need(password == "" || password == Auto || utf8.RuneCountInString(password) >= 10, key, `at least 10 characters, or "auto"`)
	}
	strong("pages.monitor_password", c.Pages.MonitorPassword)
	page := func(section, address, secret, password string) {
		host, port, _ := net.SplitHostPort(address)
		need(isPort(port) && (isLoopback(host) || c.Pages.Certificate != "" && password != ""), section+".listen",
			"a loopback address such as 127.0.0.1:8080, unless pages.certificate and "+secret+" are set")
		strong(secret, password)
	}
	page("display", c.Display.Listen, "pages.password", c.Pages.Password)
	if c.Console.Listen != Off {
		page("console", c.Console.Listen, "console.password", c.Console.Password)
	}
	page("hub", c.Hub.Listen, "hub.password", c.Hub.Password)
	need(c.Hub.Password != "", "hub.password", "set")
	need(c.Hub.Database == "" || strings.HasPrefix(c.Hub.Database, "mysql://"), "hub.database", "empty, or like mysql://user:password@host:3306/name")
	between("hub.cameras", float64(c.Hub.Cameras), 0, 1000)
	between("hub.sentence_days", float64(c.Hub.SentenceDays), 0, 3650)
	need(c.Fleet.Key == "" || publicKey.MatchString(c.Fleet.Key), "fleet.key", "the 44 characters that the hub's page shows")
	need(IsPlain(c.Fleet.Group), "fleet.group", Plain)
	need((c.Pages.Certificate == "" || c.Pages.Certificate == Auto) == (c.Pages.Key == ""), "pages.key", `set together with pages.certificate, unless that is "auto"`)
	served := slices.Concat(c.Display.Counters, c.Display.Paired)
	need(len(served) <= 64, "display.counters and display.paired", "at most 64 names")
	for i, counter := range served[:min(len(served), 64)] {
		need(isLevel(counter) && slices.Index(served, counter) == i, "display.counters and display.paired", "different names, without / + # or $")
	}
	between("display.paired_port", float64(c.Display.PairedPort), 1024, 65535)
	for _, reply := range c.Display.Replies {
		need(strings.TrimSpace(reply) != "" && utf8.RuneCountInString(reply) <= 500, "display.replies", "texts of 1 to 500 characters")
	}
	need(c.Speech.Language == "ar" || c.Speech.Language == "en", "speech.language", `"ar" or "en"`)
	need(c.Speech.Piper != "", "speech.piper", "the name or path of Piper's program")
	need(c.Speech.Voice != "", "speech.voice", "a voice from `espeak-ng --voices`")
	between("speech.rate", float64(c.Speech.Rate), 80, 450)
	need(c.Speech.Device != "", "speech.device", "a device from `aplay -L`")
	return errors.Join(faults...)
}

// broker returns no host for an address that is not a broker's.
func broker(address string) (host string, secure bool) {
	u, err := url.Parse(address)
	if err != nil || !isPort(u.Port()) {
		return "", false
	}
	if secure = slices.Contains([]string{"ssl", "tls", "mqtts"}, u.Scheme); secure || u.Scheme == "tcp" || u.Scheme == "mqtt" {
		host = u.Hostname()
	}
	return host, secure
}

// isModel keeps visitors' words from crossing a network in the clear.
func isModel(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "https" && u.Host != "" || u.Scheme == "http" && isLoopback(u.Hostname()))
}

func isWeb(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != ""
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

func isPort(port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	return err == nil
}
