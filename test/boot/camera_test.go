package boot

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
)

// plugIn makes a camera of the kernel's vivid driver, which gives on its capture device what is
// written to /dev/video20. The counters that it draws on each picture stand for a sensor's noise.
// udev holds the camera back from Bayan until it is set up.
const plugIn = `udevadm control --stop-exec-queue
	modprobe vivid node_types=0x101 num_inputs=1 input_types=3 num_outputs=1 output_types=1 ccs_cap_mode=0 ccs_out_mode=0 vid_cap_nr=$n vid_out_nr=20
	v4l2-ctl -d 20 --set-dv-bt-timings index=0
	v4l2-ctl -d 20 --set-fmt-video-out pixelformat=BGR3
	v4l2-ctl -d $n --set-dv-bt-timings index=0 --set-ctrl loop_video=1,osd_text_mode=1
	udevadm control --start-exec-queue`

func TestCamera(t *testing.T) {
	b := installedBoard(t)
	entry := rig.Demos()[0]
	motion := figure.Perform(entry.Guide)
	motion = append(motion, slices.Repeat(motion[len(motion)-1:], 3*body.Rate)...) // the visitor stays to be heard
	film := rig.FFmpeg(t, "film.raw", "-i", rig.Film(t, motion), "-r", "60", "-vf", "scale=600:480,pad=640:480:20:0:0xd6dce0", "-pix_fmt", "bgr24", "-f", "rawvideo")
	b.stretch, b.devices = 6, []string{"-drive", "if=virtio,format=raw,readonly=on,file=" + film}
	b.on()
	b.settle()
	b.run("systemd-run --unit listener --property StandardOutput=file:/run/heard mosquitto_sub -v -t bayan/desk/sentence -t bayan/desk/spoken")
	// lit waits for a line to be driven high, as the emulated chip itself tells.
	lit := func(line int) {
		t.Helper()
		before := len(b.read("gpio"))
		for range 60 {
			if b.run("sleep 0.2"); strings.Contains(b.read("gpio")[before:], fmt.Sprintf("output %d to 1", line)) {
				return
			}
		}
		t.Errorf("GPIO line %d was not driven", line)
	}
	const green, yellow, red = 0, 1, 2
	lit(red)

	b.run("n=0; " + plugIn)
	b.await(heartbeat + " | grep empty")
	lit(green)
	pid := b.run("systemctl show --property MainPID bayan")

	b.run("echo vivid.0 >/sys/bus/platform/drivers/vivid/unbind")
	b.await(heartbeat + " | grep fault")
	b.run("test ! -e /dev/video0")
	lit(red)
	b.await("rmmod vivid") // which needs Bayan to have let go
	b.run("n=1; " + plugIn)
	b.await(heartbeat + " | grep empty")
	if now := b.run("systemctl show --property MainPID bayan"); now != pid {
		t.Errorf("Bayan restarted: %s became %s", pid, now)
	}

	quiet := len(b.read("sound"))
	b.run("systemd-run v4l2-ctl -d 20 --stream-out-mmap --stream-from /dev/vdb --stream-loop")
	b.await("grep -e spoken /run/heard")
	b.await("! pidof aplay")
	heard := b.run("cat /run/heard")
	t.Log(heard)
	var sentence struct{ ID, Outcome, Text string }
	rig.Check(json.NewDecoder(strings.NewReader(strings.TrimPrefix(heard, "bayan/desk/sentence"))).Decode(&sentence))
	if sentence.Outcome != "sure" || sentence.Text != entry.Text {
		t.Errorf("the signer signed %s, and the board heard %+v", entry.Text, sentence)
	}
	contains(t, heard, `"id":"`+sentence.ID+`","ok":true`)
	contains(t, b.read("gpio"), fmt.Sprintf("output %d to 1", yellow))
	journal := b.run("journalctl")
	if strings.Contains(journal, entry.Text) {
		t.Error("the sentence is in the journal")
	}
	t.Log(b.run("journalctl --output cat --unit bayan"))

	b.cut()
	sound := []byte(b.read("sound"))[max(quiet, wavHeader)&^1:]
	samples := make([]int16, len(sound)/2)
	rig.Must(binary.Decode(sound, binary.LittleEndian, samples))
	loud := slices.DeleteFunc(samples, func(s int16) bool { return s > -500 && s < 500 })
	if seconds := float64(len(loud)) / samplesASecond; seconds < 0.1 {
		t.Errorf("the sound card played %.2f s of sound", seconds)
	}
}

// QEMU records 16-bit stereo.
const wavHeader, samplesASecond = 44, 2 * 44100
