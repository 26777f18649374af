package fleet

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	server "bayan/hub"
	"bayan/internal/rig"
)

func TestARestoreBringsBackNothingThatWasRevokedOrDeleted(t *testing.T) {
	mqtt := fmt.Sprintf("broker = %q", rig.Mosquitto(t).URL)
	old, backup := startHub(t, hubSettings(t, mqtt, "")), filepath.Join(t.TempDir(), "backup.db")
	tokens := map[string]string{}
	for i, name := range []string{"kept", "erased"} {
		tokens[name] = rig.Call[struct{ Token string }](old.API, "POST /api/tokens", fmt.Sprintf(`{"name":%q,"scope":"manage"}`, name)).Token
		rig.Call[any](old.API, "POST /api/takes?text=a&fps=15&consent=true&signer="+name, string(rig.Must(os.ReadFile(take(t, i)))))
		rig.Call[any](old.API, "POST /api/cameras", fmt.Sprintf(`{"id":%q}`, name))
	}
	run(t, "../../bin/bayan", "hub", "backup", "--config", old.config, backup)
	for _, path := range []string{"tokens/erased", "signers/erased", "cameras/erased/token"} {
		rig.Call[any](old.API, "DELETE /api/"+path, "")
	}
	old.kill()

	record := func(config string) string { return server.RecordPath(filepath.Dir(keyFile(config))) }
	for _, c := range []struct {
		name                     string
		hasRecord                bool
		flags                    []string
		tokens, signers, cameras string
	}{
		{"with the record of erasures", true, nil, "200 401", "[{kept}]", "[{erased true} {kept false}]"},
		{"without it", false, nil, "401 401", "[]", "[{erased true} {kept true}]"},
		{"as it was", false, []string{"--as-it-was"}, "200 200", "[{kept} {erased}]", "[{erased false} {kept false}]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			config := hubSettings(t, mqtt, "")
			rig.Write(keyFile(config), rig.Must(os.ReadFile(keyFile(old.config))))
			if c.hasRecord {
				rig.Write(record(config), rig.Must(os.ReadFile(record(old.config))))
			}
			run(t, "../../bin/bayan", append([]string{"hub", "restore", "--config", config, backup}, c.flags...)...)
			h := startHub(t, config)
			kept, _ := h.As(tokens["kept"]).Do("GET /api/hub", "")
			erased, _ := h.As(tokens["erased"]).Do("GET /api/hub", "")
			want(t, fmt.Sprint(kept, erased), c.tokens)
			want(t, rig.Call[[]struct{ Name string }](h.API, "GET /api/signers", ""), c.signers)
			want(t, rig.Call[[]struct {
				ID      string
				Revoked bool
			}](h.API, "GET /api/cameras", ""), c.cameras)
			want(t, rig.Call[struct{ Signs bool }](h.API, "GET /api/hub", "").Signs, "true")
		})
	}
}
