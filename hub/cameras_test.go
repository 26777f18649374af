package hub

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/pipeline/sentence"
)

func (x *trial) pair(p Pairing) rig.API { return x.token("GET "+strings.TrimPrefix(p.URL, x.URL), "") }

// frame is of no one, and unlike any other.
func frame(width, height int) string {
	picture, file := image.NewGray(image.Rect(0, 0, width, height)), new(bytes.Buffer)
	for i := range 256 {
		picture.Pix[i] = byte(rand.IntN(256))
	}
	rig.Check(jpeg.Encode(file, picture, nil))
	return file.String()
}

func TestAPhoneIsPairedStallsAndIsRevoked(t *testing.T) {
	x := newTrial(t, nil)
	pairing := rig.Call[Pairing](x.API, "POST /api/cameras", `{"id":"شباك-١"}`)
	phone, other := x.pair(pairing), x.pair(rig.Call[Pairing](x.API, "POST /api/cameras", `{"id":"b"}`))
	const send = "POST /api/cameras/شباك-١/frames"
	x.expect(x.API, "GET "+strings.TrimPrefix(pairing.URL, x.URL), "", 401, "has been used")
	x.expect(other, send, frame(64, 64), 403, "another camera's")
	x.expect(other, "GET /screen/catalog?counter=شباك-١", "", 404, "no such counter")
	x.expect(other, "GET /screen/staff-events", "", 404, "")
	x.expect(phone, "POST /screen/touch/reply", `{"text":"pay me"}`, 403, "may not")
	x.expect(phone, send, "a picture", 400, "JPEG")
	x.expect(phone, send, frame(2000, 1100), 400, "1920x1080")

	is := func(state sentence.State) bool { return x.roll.find("شباك-١").State.State == state }
	film := func() {
		rig.Await(t, "an empty counter", func() bool {
			x.expect(phone, send, frame(64, 64), 204, "")
			return is(sentence.Empty)
		})
	}
	film()
	rig.Await(t, "the stall to be noticed", func() bool { return is(sentence.Fault) || x.serving() == 0 })
	film()

	events := phone.Open("GET /screen/events", nil)
	defer events.Body.Close()
	x.expect(x.API, "DELETE /api/cameras/شباك-١/token", "", 204, "")
	x.expect(phone, send, frame(64, 64), 401, "revoked")
	x.expect(phone, "GET /screen/", "", 401, "revoked")
	if seen, _ := io.ReadAll(events.Body); !bytes.Contains(seen, []byte(`"turns"`)) { // it must end
		t.Errorf("the screen was sent %q", seen)
	}
	rig.Await(t, "the camera to stop", func() bool { return x.serving() == 0 })

	x.expect(x.pair(rig.Call[Pairing](x.API, "POST /api/cameras/شباك-١/pairing", "")), "GET /api/camera", "", 200, "شباك-١")
	x.expect(phone, "GET /api/camera", "", 401, "revoked")
}

func TestAFullHubRefusesAndAnotherTakesOver(t *testing.T) {
	x := newTrial(t, func(s *Settings) { s.Cameras = 1 })
	for body, want := range map[string]string{
		`{"id":"a/#"}`: "letters", `{"id":"a","group":"a b"}`: "letters", `{"id":"a","url":"/dev/video0"}`: "rtsp",
		`{"id":"a","url":"file://localhost/a.mp4"}`: "rtsp", `{"id":"a","rotate":45}`: "rotate", `{"name":"a"}`: "unknown field",
	} {
		x.expect(x.API, "POST /api/cameras", body, 400, want)
	}
	phone := x.pair(rig.Call[Pairing](x.API, "POST /api/cameras", `{"id":"phone"}`))
	x.expect(x.API, "POST /api/cameras", `{"id":"phone"}`, 409, "taken")
	address := rig.FreeAddress(t)
	rig.Call[any](x.API, "POST /api/cameras", fmt.Sprintf(`{"id":"door","url":"rtsp://user:secret@%s/secret"}`, address))
	x.expect(x.API, "POST /api/cameras", `{"id":"more"}`, 503, "this hub is full")
	x.expect(phone, "POST /api/cameras/phone/frames", frame(64, 64), 503, "this hub is full")
	rig.Await(t, "the stream's fault", func() bool { return strings.Contains(x.roll.find("door").State.Reason, address) })
	for _, request := range []string{"GET /api/cameras", "GET /api/counters"} {
		if _, answer := x.Do(request, ""); strings.Contains(answer, "secret") || !strings.Contains(answer, address) {
			t.Error(answer)
		}
	}

	second := serveTrial(t, x.broker, x.Settings)
	x.Close()
	rig.Await(t, "the second hub to serve the stream", func() bool {
		return slices.ContainsFunc(rig.Call[[]store.Camera](second.API, "GET /api/cameras", ""), func(c store.Camera) bool { return c.Hub == second.id })
	})
	second.expect(second.API, "DELETE /api/cameras/door", "", 204, "")
	second.expect(second.API, "DELETE /api/cameras/door", "", 404, "none")
	rig.Await(t, "the camera to stop", func() bool { return second.serving() == 0 })
}
