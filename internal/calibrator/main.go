// Command calibrator fits the recogniser's calibrator, and writes its weights. `make calibrator` runs it.
package main

import (
	"context"
	"encoding/json"
	"log"
	"math"
	"os"

	"github.com/google/renameio/v2"

	"bayan/pipeline/recognise"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: calibrator DATA LABELS OUT")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, data, labels, out string) error {
	r, err := loadRecordings(ctx, data, labels)
	if err != nil {
		return err
	}
	studies, err := r.studies(ctx)
	if err != nil {
		return err
	}
	samples, err := samplesOf(studies)
	if err != nil {
		return err
	}
	log.Printf("fitting on %d words", len(samples))
	calibrator, err := fit(samples)
	if err != nil {
		return err
	}
	weights := map[string]float64{}
	for clue, name := range recognise.ClueNames {
		weights[name] = math.Round(100*float64(calibrator[clue])) / 100
	}
	file, err := json.MarshalIndent(weights, "", "  ")
	if err != nil {
		return err
	}
	return renameio.WriteFile(out, append(file, '\n'), 0o644)
}
