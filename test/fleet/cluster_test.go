package fleet

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bayan/device/link"
	"bayan/internal/rig"
)

// node is the configuration that docs/fleet.md gives, with its monitor.
const node = `
server_name: n%d
listen: %q
http: %q
max_payload: 8MB
jetstream { store_dir: %q }
cluster {
  name: bayan, listen: %q, routes: [%s]
  tls { cert_file: %[8]q, key_file: %[9]q, ca_file: %[10]q }
}
mqtt { listen: %[7]q, tls { cert_file: %[8]q, key_file: %[9]q } }
authorization { users: [
  { user: hub, password: secret, permissions: { publish: "bayan.>", subscribe: "bayan.>" } }
  { user: box, password: secret, permissions: { publish: "bayan.box.>", subscribe: "bayan.box.>" } }
] }
`

// cluster starts three NATS nodes, and returns how the hubs reach them and how to kill the
// worst one to lose: that which leads the MQTT sessions, so that nobody connects until an election.
func cluster(t *testing.T, c certificate) (broker link.Settings, killLeader func()) {
	program := run(t, "go", "tool", "-n", "nats-server")
	var peers, routes, listeners []string
	for range 3 {
		peers, listeners = append(peers, rig.FreeAddress(t)), append(listeners, rig.FreeAddress(t))
		routes = append(routes, fmt.Sprintf("%q", "nats://"+peers[len(peers)-1]))
	}
	var monitor string
	kills := map[string]func(){}
	for i := range peers {
		folder := t.TempDir()
		monitor = rig.FreeAddress(t)
		config := fmt.Appendf(nil, node, i, rig.FreeAddress(t), monitor, folder, peers[i], strings.Join(routes, ","), listeners[i],
			c.file, c.key, c.authority)
		kills[fmt.Sprint("n", i)] = start(t, program, "-c", rig.Write(filepath.Join(folder, "nats.conf"), config))
	}
	broker = link.Settings{Prefix: "bayan", Username: "hub", Password: "secret", CA: c.authority}
	for _, address := range listeners {
		broker.Broker = "ssl://" + address
		rig.Await(t, "NATS", func() bool { return broker.Probe() == nil })
	}
	broker.Broker = "ssl://" + strings.Join(listeners, ",ssl://")
	return broker, func() {
		_, streams := rig.API{URL: "http://" + monitor}.Do("GET /jsz?streams=true", "")
		kills[regexp.MustCompile(`(?s)"\$MQTT_sess".*?"leader": *"(n\d)"`).FindStringSubmatch(streams)[1]]()
	}
}
