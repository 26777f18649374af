// Command convert writes the networks that package vision embeds. Set-up runs it.
//
// Usage: convert FETCHED OUT
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"bayan/internal/networks"
)

func main() {
	if err := convert(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func convert(from, to string) error {
	if err := os.MkdirAll(to, 0o750); err != nil {
		return err
	}
	write := func(name string, file []byte) error {
		return os.WriteFile(filepath.Join(to, name+".tflite"), file, 0o644)
	}
	for _, name := range []string{"hand_recrop", "palm_detection_lite"} { // which seldom run, and stay as they are
		file, err := os.ReadFile(filepath.Join(from, name+".tflite"))
		if err := errors.Join(err, write(name, file)); err != nil {
			return err
		}
	}
	for _, r := range networks.All {
		float, err := r.Float(from)
		if err != nil {
			return err
		}
		quantized, err := r.Int8(float)
		if err != nil {
			return err
		}
		if err := errors.Join(write(r.Name, float.Encode()), write(r.Name+".int8", quantized.Encode())); err != nil {
			return err
		}
	}
	return nil
}
