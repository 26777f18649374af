package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
)

// A name is one level of an MQTT topic: no wildcard, no separator, and not a broker's own $SYS.
const name = `[^/+#$\pC]{1,64}`

var (
	level  = regexp.MustCompile(`^` + name + `$`)
	levels = regexp.MustCompile(`^` + name + `(/` + name + `){0,7}$`)
)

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
	need(level.MatchString(c.Counter), "counter", "a name of 1 to 64 characters, without / + # or $")
	need(c.Camera.Source != "", "camera.source", `"auto", "demo", a device, a stream or a file`)
	between("camera.width", float64(c.Camera.Width), 160, 4096)
	between("camera.height", float64(c.Camera.Height), 120, 4096)
	between("camera.fps", float64(c.Camera.FPS), 5, 120)
	need(slices.Contains([]int{0, 90, 180, 270}, c.Camera.Rotate), "camera.rotate", "0, 90, 180 or 270")
	between("segment.rest", c.Segment.Rest, 0.05, 5)
	between("segment.lost", c.Segment.Lost, 0.2, 5)
	between("segment.hold", c.Segment.Hold, 1, 30)
	between("segment.max_length", c.Segment.MaxLength, 2, 120)
	need(isBroker(c.MQTT.Broker), "mqtt.broker", "an address such as tcp://host:1883 or ssl://host:8883")
	need(levels.MatchString(c.MQTT.Prefix), "mqtt.prefix", "names joined by /, without + # or $")
	need(isLoopback(c.Display.Listen), "display.listen", "a loopback address such as 127.0.0.1:8080, since the page has no login")
	need(c.Speech.Voice != "", "speech.voice", "a voice from `espeak-ng --voices`")
	between("speech.rate", float64(c.Speech.Rate), 80, 450)
	need(c.Speech.Device != "", "speech.device", "a device from `aplay -L`")
	return errors.Join(faults...)
}

func isBroker(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Hostname() != "" && isPort(u.Port()) && slices.Contains([]string{"tcp", "mqtt", "ssl", "tls", "mqtts"}, u.Scheme)
}

func isLoopback(address string) bool {
	host, port, err := net.SplitHostPort(address)
	return err == nil && isPort(port) && (host == "localhost" || net.ParseIP(host).IsLoopback())
}

func isPort(port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	return err == nil
}
