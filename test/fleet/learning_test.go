package fleet

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bayan/hub/releases"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/models/figure"
)

// take is a landmark array of one of the drawn signer's signs.
func take(t *testing.T, sign int) string {
	return rig.Array(filepath.Join(t.TempDir(), "take.npy"), rig.Bodies(figure.Perform(rig.Demos()[sign].Guide), 15))
}

func TestLearningFromRealSigners(t *testing.T) {
	needLong(t)
	h := startHub(t, hubSettings(t, fmt.Sprintf("broker = %q", rig.Mosquitto(t).URL), ""))
	signers := rig.Glob(t, "mlr511", "user*")
	for _, signer := range signers {
		for _, path := range rig.Must(filepath.Glob(signer + "/*/*.npy")) {
			query := url.Values{"signer": {filepath.Base(signer)}, "text": {"إشارة " + filepath.Base(filepath.Dir(path))}, "fps": {"15"}, "aspect": {"1.7778"}, "consent": {"true"}}
			if status, answer := h.Do("POST /api/takes?"+query.Encode(), string(rig.Must(os.ReadFile(path)))); status != 200 && !strings.Contains(answer, "one sign, well tracked") {
				t.Fatal(status, answer)
			}
		}
	}
	rig.Call[any](h.API, "POST /api/training", "")
	for began := time.Now(); ; time.Sleep(time.Second) {
		if _, answer := h.Do("GET /api/hub", ""); strings.Contains(answer, "failure") {
			t.Fatal(answer)
		} else if strings.Contains(answer, `"running":false`) {
			t.Logf("it trained on a pool of %d takes by %d signers in %.0f s", h.takes(), len(signers), time.Since(began).Seconds())
			break
		}
	}
	version := rig.Call[[]store.Version](h.API, "GET /api/phrasebooks", "")[0]
	c := rig.Call[releases.Comparison](h.API, "GET /api/phrasebooks/"+version.Hash+"/comparison", "")
	if t.Logf("on %d takes by %d held out: the starter %+v, the new version %+v", c.Takes, c.Signers, c.Current, c.Candidate); c.Candidate.First < 0.8 {
		t.Error("it has learnt too little")
	}
	rig.Call[any](h.API, "POST /api/groups/default/rollout", fmt.Sprintf(`{"phrasebook":%q,"accept":true}`, version.Hash))
}

func TestOnlyASignerWhoTicksTheirBoxIsPooled(t *testing.T) {
	needLong(t)
	mqtt, console := fmt.Sprintf("broker = %q", rig.Mosquitto(t).URL), rig.FreeAddress(t)
	h := startHub(t, hubSettings(t, mqtt, ""))
	config := settings(t, "[mqtt]\n%s\n[fleet]\nkey = %q", mqtt, rig.Call[struct{ Key string }](h.API, "GET /api/hub", "").Key)
	start(t, "../../bin/bayan", "run", "--config", config, "--source", "/dev/video-nonesuch", "--console", console)
	rig.AwaitListener(t, "the console", console)
	// The takes are sent in their order, so the first would be in the pool before the second.
	for i, signer := range []string{"A", "B"} {
		query := url.Values{"name": {"take.npy"}, "text": {fmt.Sprint("عندي موعد ", i)}, "signer": {signer}, "shared": {fmt.Sprint(signer == "B")}}
		rig.Call[any](rig.API{URL: "http://" + console}, "POST /file/take?"+query.Encode(), string(rig.Must(os.ReadFile(take(t, 3+i)))))
	}
	rig.Await(t, "a take", func() bool { return h.takes() > 0 })
	want(t, rig.Call[[]struct{ Name string }](h.API, "GET /api/signers", ""), "[{B}]")
}
