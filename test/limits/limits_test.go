// Package limits gives each parser input that would take gigabytes, in a process that has far less.
package limits

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"bayan/device/display"
	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/internal/rig"
	"bayan/models/tflite/graph"
	"bayan/pipeline/site"
)

func TestMain(m *testing.M) {
	const memory = 768 << 20
	debug.SetMemoryLimit(memory / 2)
	// The C libraries reserve some memory of their own as they load.
	pages := strings.Fields(string(rig.Must(os.ReadFile("/proc/self/statm"))))
	limit := memory + rig.Must(strconv.ParseUint(pages[5], 10, 64))*uint64(os.Getpagesize())
	rig.Check(syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: limit, Max: limit}))
	os.Exit(m.Run())
}

func list(items int) string { return "[" + strings.Repeat("{},", items) + "{}]" }

func zipped(manifest string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	rig.Must(io.WriteString(rig.Must(archive.Create("manifest.json")), manifest))
	rig.Check(archive.Close())
	return file.Bytes()
}

func refused(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("want %q, got %v", cause, err)
	}
}

func TestPhrasebooks(t *testing.T) {
	decode := func(file []byte) error { _, err := site.Decode(file); return err }
	refused(t, decode(zipped(`{"format":1,"entries":`+list(15e6)+`}`)), "over 500000 values")
	refused(t, decode(zipped(`{"format":1,"entries":[{"takes":`+list(15e6)+`}]}`)), "over 500000 values")
	refused(t, decode(zipped(`{"format":1,"entries":`+list(499_000)+`}`)), "the limit is 5000")
	refused(t, decode(zipped(strings.Repeat(" ", 65<<20))), "over 64 MB")
	refused(t, decode(bytes.Repeat([]byte("PK\x01\x02"+strings.Repeat("\x00", 42)), 1e6)), "members")

	huge := rig.Write(t.TempDir()+"/huge.bayan", nil)
	rig.Check(os.Truncate(huge, 10<<30))
	_, err := site.Open(huge)
	refused(t, err, "over 256 MB")
}

func TestNetworks(t *testing.T) {
	_, err := graph.Read(append([]byte("    TFL3"), make([]byte, 64<<20)...), 1)
	refused(t, err, "at most 64 MB")

	// A thousand tensors are each given the same 4 MB of weights.
	g := new(graph.Graph)
	const marker, count = 0x5eed, 1000
	g.Input = g.Add(graph.Tensor{Shape: []int32{1}})
	sum := g.Apply(graph.Add, graph.Tensor{}, g.Input, g.Add(graph.Tensor{Shape: []int32{marker}, Data: make([]float32, 1<<20)}))
	for range count {
		sum = g.Apply(graph.Add, graph.Tensor{}, sum, g.Add(graph.Tensor{Shape: []int32{1}, Data: []float32{1}}))
	}
	g.Outputs = []graph.Ref{sum}
	file := g.Encode()
	if _, err = graph.Read(file, 1); err != nil {
		t.Fatal(err)
	}
	shareFirstBuffer(file)
	_, err = graph.Read(file, 1)
	refused(t, err, "unpacks to over")
}

// shareFirstBuffer points every buffer of a model at the first that has data.
func shareFirstBuffer(file []byte) {
	const buffersSlot = 12
	word := func(at uint32) uint32 { return binary.LittleEndian.Uint32(file[at:]) }
	model := word(0)
	field := model + uint32(binary.LittleEndian.Uint16(file[model-word(model)+buffersSlot:]))
	buffers := field + word(field)
	first := buffers + 8 + word(buffers+8)
	for at := buffers + 8; at <= buffers+4*word(buffers); at += 4 {
		binary.LittleEndian.PutUint32(file[at:], first-at)
	}
}

func TestPayloads(t *testing.T) {
	broker := rig.Mosquitto(t)
	spy := broker.Spy("bayan/c/display", "bayan/c/spoken")
	unit := display.Start(display.Settings{
		Counters: []display.Counter{{Name: "c", Broker: link.Settings{Broker: broker.URL, Prefix: "bayan"}}},
		Speaker:  &speaker.Speaker{Folder: t.TempDir()},
	})
	defer unit.Close()
	rig.Await(t, "the display", func() bool { return len(spy.Heard("bayan/c/display")) > 0 })
	for i, payload := range []string{`"guide":` + list(3e6), `"catalog":{"entries":` + list(8e6) + `}`, `"guide":` + list(3e6) + `,"guide":[]`} {
		spy.Publish("bayan/c/response/entry", `{"v":1,`+payload+`}`)
		rig.Await(t, "an answer to the next message", func() bool {
			spy.Publish("bayan/c/sentence", fmt.Sprintf(`{"v":1,"id":"after-%d"}`, i))
			return strings.Contains(strings.Join(spy.Heard("bayan/c/spoken"), ""), fmt.Sprint("after-", i))
		})
	}
}
