package fleet

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/bluenviron/gortsplib/v5"
	"github.com/bluenviron/gortsplib/v5/pkg/base"
	"github.com/bluenviron/gortsplib/v5/pkg/description"
	"github.com/bluenviron/gortsplib/v5/pkg/format"
	"github.com/pion/rtp"

	"bayan/device/link"
	"bayan/internal/rig"
	"bayan/pipeline/sentence"
)

const thanks, chair = "شكراً", "كرسي"

// desk is a hub, with a display unit for the camera named desk.
type desk struct {
	*hub
	t    *testing.T
	spy  *rig.Spy
	wavs string
}

func newDesk(t *testing.T, database string) *desk {
	broker := rig.Mosquitto(t)
	d := &desk{startHub(t, hubSettings(t, fmt.Sprintf("broker = %q", broker.URL), database)), t, broker.Spy("bayan/desk/sentence"), t.TempDir()}
	start(t, "../../bin/bayan-display", "--config", settings(t, ""), "--broker", broker.URL, "--counter", "desk", "--listen", rig.FreeAddress(t), "--wav", d.wavs)
	return d
}

// clip is a real signer's "chair", the right way round, with a rest on each side and a camera's noise.
// The take must begin and end with the hands down, since its first and last frames make those rests.
func clip(t *testing.T, name string, args ...string) string {
	const filters = "hflip,scale=480:480,tpad=start_duration=1.5:stop_duration=2.5:start_mode=clone:stop_mode=clone,pad=640:480:80,noise=alls=4:allf=t"
	return rig.FFmpeg(t, name, append([]string{"-i", rig.Data(t, "karsl50/03/0328/3.mp4"), "-vf", filters, "-pix_fmt", "yuv420p"}, args...)...)
}

// hear waits for the display to speak once more, and checks that it has only ever been given the right sentence.
func (d *desk) hear() {
	d.t.Helper()
	before := len(rig.Must(os.ReadDir(d.wavs)))
	rig.Await(d.t, "speech", func() bool { return len(rig.Must(filepath.Glob(d.wavs+"/*.wav"))) > before })
	for _, payload := range d.spy.Heard("bayan/desk/sentence") {
		var s link.Sentence
		if rig.Check(json.Unmarshal([]byte(payload), &s)); s.Outcome == sentence.Sure && s.Text != chair {
			d.t.Errorf("it was told to speak %s", payload)
		}
	}
}

func TestChromiumWithARealClipAsItsCamera(t *testing.T) {
	needLong(t)
	d := newDesk(t, "")
	pairing := rig.Call[struct{ URL string }](d.API, "POST /api/cameras", `{"id":"desk"}`)
	phone := rig.Browse(t, pairing.URL, "ignore-certificate-errors", "true", "use-file-for-fake-video-capture", clip(t, "clip.y4m"))
	phone.Resize(400, 780)
	d.hear()
	rig.Await(t, "the phone to show that it was spoken", func() bool {
		return phone.Holds(fmt.Sprintf(`["%s", "قيلت بصوت مسموع"].every((text) => frames[0].document.body.innerText.includes(text))`, chair))
	})
	phone.Shot("phone")

	rig.Eval[bool](phone, `(document.querySelector("video").srcObject.getTracks()[0].stop(), true)`) // as a call would
	rig.Await(t, "the camera to be opened again", func() bool { return phone.Holds(`document.querySelector("video").srcObject.active`) })
	d.hear()

	rig.Call[any](d.API, "DELETE /api/cameras/desk/token", "")
	phone.Await("This camera has been revoked")
	rig.Await(t, "the camera to be let go", func() bool { return !phone.Holds(`document.querySelector("video").srcObject.active`) })
	phone.Shot("revoked")
}

// relay is an RTSP server of one stream.
type relay struct{ stream *gortsplib.ServerStream }

func (r *relay) OnDescribe(*gortsplib.ServerHandlerOnDescribeCtx) (*base.Response, *gortsplib.ServerStream, error) {
	return &base.Response{StatusCode: base.StatusOK}, r.stream, nil
}

func (r *relay) OnSetup(*gortsplib.ServerHandlerOnSetupCtx) (*base.Response, *gortsplib.ServerStream, error) {
	return r.OnDescribe(nil)
}

func (*relay) OnPlay(*gortsplib.ServerHandlerOnPlayCtx) (*base.Response, error) {
	return &base.Response{StatusCode: base.StatusOK}, nil
}

// serveRTSP returns the address of a stream, and the one to which its H.264 is sent as RTP.
func serveRTSP(t *testing.T) (stream, source string) {
	r, media := new(relay), &description.Media{Type: description.MediaTypeVideo, Formats: []format.Format{&format.H264{PayloadTyp: 96, PacketizationMode: 1}}}
	server := &gortsplib.Server{Handler: r, RTSPAddress: rig.FreeAddress(t), WriteQueueSize: 4096}
	rig.Check(server.Start())
	t.Cleanup(server.Close)
	r.stream = &gortsplib.ServerStream{Server: server, Desc: &description.Session{Medias: []*description.Media{media}}}
	rig.Check(r.stream.Initialize())
	packets := rig.Must(new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = packets.Close() })
	go func() {
		for {
			buffer, packet := make([]byte, 1500), new(rtp.Packet)
			n, _, err := packets.ReadFrom(buffer)
			if err != nil {
				return
			} else if packet.Unmarshal(buffer[:n]) == nil && packet.PayloadType == 96 {
				_ = r.stream.WritePacketRTP(media, packet) // to a reader that may have gone
			}
		}
	}()
	return "rtsp://" + server.RTSPAddress + "/camera", fmt.Sprintf("rtp://%s?pkt_size=1200&rtcpport=%s", packets.LocalAddr(), port(packets.LocalAddr().String()))
}

func TestARealRTSPStream(t *testing.T) {
	needLong(t)
	d := newDesk(t, mariaDB(t, nil)())
	stream, source := serveRTSP(t)
	file := clip(t, "clip.ts", "-c:v", "libx264", "-preset", "veryfast", "-bf", "0", "-g", "25")
	film := func() (kill func()) {
		return start(t, "ffmpeg", "-v", "error", "-re", "-stream_loop", "-1", "-i", file, "-c", "copy", "-f", "rtp", source)
	}
	stall := film()
	rig.Call[any](d.API, "POST /api/cameras", fmt.Sprintf(`{"id":"desk","url":%q}`, stream))
	d.hear()

	stall() // with its connection still open
	rig.Await(t, "the stall to be noticed", func() bool {
		return rig.Call[[]struct{ State link.State }](d.API, "GET /api/counters", "")[0].State.State == sentence.Fault
	})
	film()
	d.hear()

	startHub(t, rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), rig.Must(os.ReadFile(d.config))))
	d.kill()
	killed := time.Now()
	time.Sleep(link.Lifetime) // within which a sentence of the first hub's could still be spoken
	d.hear()
	t.Logf("the second hub had it spoken %.0f s after the first was killed", time.Since(killed).Seconds())
}

func TestAnMJPEGStream(t *testing.T) {
	needLong(t)
	d, url := newDesk(t, ""), "http://"+rig.FreeAddress(t)
	start(t, "ffmpeg", "-v", "error", "-re", "-stream_loop", "-1", "-i", clip(t, "clip.avi", "-c:v", "mjpeg", "-q:v", "3"), "-c", "copy",
		"-f", "mpjpeg", "-content_type", "multipart/x-mixed-replace;boundary=ffmpeg", "-listen", "1", url)
	rig.Call[any](d.API, "POST /api/cameras", fmt.Sprintf(`{"id":"desk","url":%q}`, url))
	d.hear()
}
