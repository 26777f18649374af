// Command bayan recognises signs: at a counter, in files, and for training and evaluation.
package main

import (
	"github.com/alecthomas/kong"

	"bayan/cmd/internal/cli"
)

type commands struct {
	Run       run         `cmd:"" help:"Be the counter: read a camera, light the LEDs and publish sentences."`
	Recognize recognize   `cmd:"" help:"Say what is signed in videos, photos and landmark arrays."`
	Landmarks landmarks   `cmd:"" help:"Write the landmarks of videos and photos as NumPy arrays."`
	Train     train       `cmd:"" help:"Make a phrasebook from data sets."`
	Teach     lesson      `cmd:"" help:"Add an entry to a phrasebook, or improve one, from a few takes."`
	Eval      eval        `cmd:"" help:"Measure accuracy on signers who were left out of training."`
	Hub       hubCommands `cmd:"" help:"Serve phones and network cameras, and look after a fleet of counters."`
	Bench     bench       `cmd:"" help:"Time each stage on this machine, and say whether it is fast enough."`
	Doctor    diagnose    `cmd:"" help:"Say what is wrong with this install, and how to mend it."`

	Version kong.VersionFlag `help:"Print the version."`
}

func main() { cli.Main("bayan", "Lets a Deaf visitor sign at a counter and be heard.", new(commands)) }
