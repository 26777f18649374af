package fleet

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"bayan/device/link"
	"bayan/internal/rig"
)

// node is the configuration that docs/fleet.md gives, without TLS.
const node = `
server_name: n%d
listen: %q
max_payload: 8MB
jetstream { store_dir: %q }
cluster { name: bayan, listen: %q, routes: [%s] }
mqtt { listen: %q }
authorization { users: [
  { user: hub, password: secret, permissions: { publish: "bayan.>", subscribe: "bayan.>" } }
  { user: box, password: secret, permissions: { publish: "bayan.box.>", subscribe: "bayan.box.>" } }
] }
`

// cluster starts three NATS nodes, and returns how the hubs reach them and how to kill each.
func cluster(t *testing.T) (broker link.Settings, kills []func()) {
	program := run(t, "go", "tool", "-n", "nats-server")
	var peers, routes, listeners []string
	for range 3 {
		peers, listeners = append(peers, rig.FreeAddress(t)), append(listeners, rig.FreeAddress(t))
		routes = append(routes, fmt.Sprintf("%q", "nats://"+peers[len(peers)-1]))
	}
	for i := range peers {
		folder := t.TempDir()
		config := fmt.Appendf(nil, node, i, rig.FreeAddress(t), folder, peers[i], strings.Join(routes, ","), listeners[i])
		kills = append(kills, start(t, program, "-c", rig.Write(filepath.Join(folder, "nats.conf"), config)))
	}
	broker = link.Settings{Prefix: "bayan", Username: "hub", Password: "secret"}
	for _, address := range listeners {
		broker.Broker = "tcp://" + address
		rig.Await(t, "NATS", func() bool { return broker.Probe() == nil })
	}
	broker.Broker = "tcp://" + strings.Join(listeners, ",tcp://")
	return broker, kills
}
