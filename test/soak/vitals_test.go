package soak

import (
	"context"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"bayan/internal/rig"
)

// leeway is how far each figure may rise, in its own unit.
var leeway = map[string]float64{"process_resident_memory_bytes": 8 << 20, "go_goroutines": 2, "process_open_fds": 2}

// staysFlat reads a program's metrics until the context ends, and compares the median of the last
// quarter with that of the second. The first is for warming up.
func staysFlat(ctx context.Context, t *testing.T, name, address string) {
	series, client := map[string][]float64{}, http.Client{Timeout: time.Second}
	for ; ctx.Err() == nil; time.Sleep(2 * time.Second) {
		response, err := client.Do(rig.Must(http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/metrics", nil)))
		if err != nil { // it is stalled
			continue
		}
		text, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		for metric := range leeway {
			if found := regexp.MustCompile(`(?m)^` + metric + ` (.*)$`).FindSubmatch(text); found != nil {
				series[metric] = append(series[metric], rig.Must(strconv.ParseFloat(string(found[1]), 64)))
			}
		}
	}
	for metric, most := range leeway {
		quarter := len(series[metric]) / 4
		median := func(n int) float64 {
			return slices.Sorted(slices.Values(series[metric][n*quarter:][:quarter]))[quarter/2]
		}
		if t.Logf("%s: %s went from %.0f to %.0f", name, metric, median(1), median(3)); median(3) > median(1)+most {
			t.Error("that is not flat")
		}
	}
}
