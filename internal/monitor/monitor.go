// Package monitor tells a site's monitoring how a program is.
package monitor

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Report is how a program is at one moment. It must hold nothing that a visitor said.
type Report struct {
	faults  map[string]string
	metrics []prometheus.Metric
}

// Part notes whether something that visitors need works, and why not.
func (r *Report) Part(name string, works bool, cause string) {
	up := 1.0
	if !works {
		up, r.faults[name] = 0, cause
	}
	r.Add("part_up", "Whether a part works.", up, "part", name)
}

// Add notes a figure, with labels as pairs of name and value. A name that ends in _total is a counter's.
func (r *Report) Add(name, help string, value float64, labels ...string) {
	kind, pairs := prometheus.GaugeValue, prometheus.Labels{}
	if strings.HasSuffix(name, "_total") {
		kind = prometheus.CounterValue
	}
	for i := 0; i < len(labels); i += 2 {
		pairs[labels[i]] = strings.ToValidUTF8(labels[i+1], "?")
	}
	r.metrics = append(r.metrics, prometheus.MustNewConstMetric(prometheus.NewDesc("bayan_"+name, help, nil, pairs), kind, value))
}

// Handler serves /health and /metrics in front of a program's pages.
func Handler(version string, fill func(*Report), pages http.Handler) http.Handler {
	report := func() *Report {
		r := &Report{faults: map[string]string{}}
		r.Add("build_info", "The program's version.", 1, "version", version)
		fill(r)
		return r
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), collector(report))
	mux := http.NewServeMux()
	mux.Handle("/", pages)
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		faults := report().faults
		w.Header().Set("Content-Type", "application/json")
		if len(faults) > 0 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"ok": len(faults) == 0, "version": version, "faults": faults}) // to a reader that may have gone
	})
	return mux
}

// collector describes nothing, since its series come and go.
type collector func() *Report

func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(metrics chan<- prometheus.Metric) {
	for _, m := range c().metrics {
		metrics <- m
	}
}
