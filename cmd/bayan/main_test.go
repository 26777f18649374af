package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bayan/cmd/internal/cli"
	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/training/evaluate"
)

type result struct {
	status   int
	out, log string
}

func bayanIn(ctx context.Context, args ...string) result {
	var out, complaints, logged strings.Builder
	log.SetOutput(&logged)
	status := cli.Run(ctx, "bayan", "", new(commands), args, &out, &complaints)
	log.SetOutput(os.Stderr)
	return result{status, out.String(), logged.String() + complaints.String()}
}

func bayan(t testing.TB, args ...string) result { return bayanIn(t.Context(), args...) }

type line struct {
	File       string
	Start, End float64
	sentence.Sentence
}

func lines(r result) (all []line) {
	for text := range strings.Lines(r.out) {
		var l line
		rig.Check(json.Unmarshal([]byte(text), &l))
		all = append(all, l)
	}
	return all
}

func TestWrongUseIsStatusTwo(t *testing.T) {
	for _, args := range [][]string{{}, {"dance"}, {"recognize"}, {"train", "set"}, {"eval", "--protocol", "x", "set"}, {"recognize", "--fps", "-1", "a"}} {
		if r := bayan(t, args...); r.status != 2 || r.out != "" || !strings.Contains(r.log, "--help") {
			t.Errorf("%v: %+v", args, r)
		}
	}
}

func TestInstalledProgramsNeedNoCheckoutOrEnvironment(t *testing.T) {
	root := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "make", "-C", "../..", "-o", "build", "install", "DESTDIR="+root).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	clip, want := rig.Film(t, figure.Perform(rig.Demos()[0].Guide)), rig.Demos()[0].Text
	for _, c := range [][]string{
		{want, "bayan", "recognize", clip}, {"bayan ", "bayan", "--version"}, {"--wav", "bayan-display", "--help"},
	} {
		command := exec.CommandContext(t.Context(), root+"/usr/local/bin/"+c[1], c[2:]...)
		command.Dir, command.Env = "/", []string{}
		if output, err := command.Output(); err != nil || !strings.Contains(string(output), c[0]) {
			t.Errorf("%v: %s, %v", c[1:], output, err)
		}
	}
}

func TestSetUpRefusesAnUnsupportedSystem(t *testing.T) {
	for _, release := range []string{"ID=fedora\nVERSION_ID=42", "ID=debian\nVERSION_ID=11", "ID=ubuntu\nVERSION_ID=22.04"} {
		command := exec.CommandContext(t.Context(), "../../scripts/setup.sh", "build")
		command.Env = append(os.Environ(), "OS_RELEASE="+rig.Write(filepath.Join(t.TempDir(), "os-release"), []byte(release)))
		if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "It supports Debian 12") {
			t.Errorf("%s, %v", output, err)
		}
	}
}

func TestRecognizeAndLandmarks(t *testing.T) {
	e, dir := rig.Demos()[1], t.TempDir()
	clip, idle := rig.Film(t, figure.Perform(e.Guide)), rig.Film(t, body.Motion{body.Resting, body.Resting})
	empty := rig.Write(filepath.Join(dir, "empty.mp4"), nil)

	if r := bayan(t, "landmarks", "--out", dir, clip, idle); r.status != 1 || !strings.Contains(r.log, "would overwrite") {
		t.Errorf("two files with one stem: %+v", r)
	}
	array := filepath.Join(dir, "drawn.npy")
	file := rig.Must(os.Open(array))
	defer file.Close()
	if rows := len(rig.Must(body.ReadRows(file))); rows != len(figure.Perform(e.Guide)) {
		t.Errorf("%d rows", rows)
	}

	r := bayan(t, "recognize", "--json", "--fps", "15", clip, empty, array, idle)
	got := lines(r)
	if r.status != 1 || !strings.Contains(r.log, empty+": the file is empty") || len(got) != 3 {
		t.Fatalf("%+v", r)
	}
	for i, file := range []string{clip, array} {
		if l := got[i]; l.File != file || l.Outcome != sentence.Sure || l.Entry != e.ID || l.Text != e.Text || l.Start < 0.5 || l.End <= l.Start || len(l.Candidates) != 3 {
			t.Errorf("%+v", l)
		}
	}
	if got[2].Outcome != sentence.None || got[2].Entry != "" {
		t.Errorf("%+v", got[2])
	}
}

// madeUpSet has three signers, who sign three of the starter's guides at their own pace.
func madeUpSet(t *testing.T) string {
	dir := t.TempDir()
	rig.Write(dir+"/dataset.toml", []byte("fps = 15\naspect = 1.333"))
	rig.Write(dir+"/labels.csv", []byte("id,arabic\n0,صفر\n1,<i>واحد\n2,اثنان"))
	for signer := range 3 {
		for label, e := range rig.Demos()[:3] {
			for take := range 2 {
				motion := figure.Perform(e.Guide.Resample(15 + 4*signer + take))
				rig.Array(fmt.Sprintf("%s/s%d/%02d/%d.npy", dir, signer, label, take), rig.Bodies(motion, 15))
			}
		}
	}
	return dir
}

func TestTrainAndEval(t *testing.T) {
	set, dir := madeUpSet(t), t.TempDir()
	damaged := rig.Write(set+"/s0/00/damaged.npy", []byte("damaged"))
	if r := bayan(t, "train", "--out", dir+"/site.bayan", "--steps", "60", set); r.status != 0 || !strings.Contains(r.log, damaged) {
		t.Fatalf("%+v", r)
	}
	if got := lines(bayan(t, "recognize", "--json", "--phrasebook", dir+"/site.bayan", set+"/s1/02/0.npy")); got[0].Candidates[0].Text != "اثنان" {
		t.Errorf("%+v", got)
	}

	var report evaluate.Report
	rig.Check(json.Unmarshal([]byte(bayan(t, "eval", "--json", "--steps", "60", "--report", dir, set).out), &report))
	if len(report.Folds) != 3 || report.Accuracy != 18.0/19 || report.Folds[1].Accuracy != 1 { // the damaged take counts as wrong
		t.Errorf("%+v", report)
	}
	failed := slices.DeleteFunc(report.Trials, func(trial evaluate.Trial) bool { return trial.Right })
	if low := report.Intervals.Accuracy[0]; len(failed) != 1 || failed[0].Path != damaged || failed[0].Error == "" || low < 0.7 || low > 0.8 {
		t.Errorf("the failed takes are %+v, and the accuracy is at least %v", failed, low)
	}
	page := rig.Browse(t, "file://"+dir+"/index.html")
	if !page.Shows("<i>واحد") || !page.Shows("94.7%") || !page.Shows(damaged) || !page.Holds(`document.querySelectorAll("polyline").length >= 5 && !document.querySelector("[src], [href]")`) {
		t.Error("the page of results lacks a label, the accuracy, the failed take or a curve, or needs another file")
	}
}

func TestATrainedPhrasebookCanKeepItsTakes(t *testing.T) {
	book := filepath.Join(t.TempDir(), "site.bayan")
	if r := bayan(t, "train", "--out", book, "--steps", "10", "--keep-takes", madeUpSet(t)); r.status != 0 {
		t.Fatalf("%+v", r)
	}
	bayan(t, "teach", "--phrasebook", book, "--forget", "s1")
	if e := rig.Must(site.Open(book)).Entries[0]; !slices.Equal(e.Signers(), []string{"s0", "s2"}) || len(e.Takes) != 4 || e.Trained != nil {
		t.Errorf("the signers are %v, with %d takes", e.Signers(), len(e.Takes))
	}
}

func TestEvalGivesWordErrorByAGlossAndUsesASitesWaits(t *testing.T) {
	dir, line := t.TempDir(), rig.DemoLine()
	var texts []string
	for _, e := range line {
		texts = append(texts, e.Text)
	}
	gloss := strings.Join(texts, " ")
	rig.Write(dir+"/labels.tsv", []byte("id\tarabic\tgloss\n0001\tجملة\t"+gloss+"\n0002\tأخرى\t"+gloss+" لا"))
	for _, id := range []string{"0001", "0002"} {
		rig.Array(dir+"/s/"+id+"/1.npy", rig.Bodies(figure.Perform(rig.Line(line...)), 30))
	}
	book := rig.Write(filepath.Join(t.TempDir(), "starter.bayan"), rig.Encoded(rig.Must(phrasebook.Starter())))
	evaluated := func(args ...string) (report evaluate.Report) {
		rig.Check(json.Unmarshal([]byte(bayan(t, append([]string{"eval", "--json", "--phrasebook", book, dir}, args...)...).out), &report))
		return report
	}
	if r := evaluated(); r.WordError != 1/float64(2*len(line)+1) || r.SpokenRight != 0.5 || r.SpokenWrong != 0.5 {
		t.Errorf("%+v", r)
	}
	config := rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), []byte("[segment]\nmax_length = 3"))
	if r := evaluated("--config", config); r.Takes != 2 || r.SpokenRight != 0 {
		t.Errorf("a line that outlasts the site's longest segment gave %+v", r)
	}
}

func TestDoctorNamesFaultsAndRemedies(t *testing.T) {
	config := rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), []byte("[speech]\ndevice = 'null'"))
	if r := bayan(t, "doctor", "--config", config, "--broker", rig.Mosquitto(t).URL, "--source", "demo"); r.status != 0 || strings.Count("\n"+r.out, "\nok ") != 12 {
		t.Errorf("%+v", r)
	}
	r := bayan(t, "doctor", "--config", config, "--broker", "tcp://"+rig.FreeAddress(t), "--source", "/dev/video-nonesuch", "--phrasebook", config)
	for _, want := range []string{"FAIL  broker", "Start Mosquitto", "not plugged in", "not a phrasebook"} {
		if r.status != 1 || !strings.Contains(r.out, want) {
			t.Errorf("want %q in %+v", want, r)
		}
	}
}

func TestBenchGivesStagesAndAVerdict(t *testing.T) {
	r := bayan(t, "bench")
	for _, want := range []string{"int8 hands", "decoding", "pose", "Frames a second", "Peak memory", "This machine"} {
		if r.status != 0 || !strings.Contains(r.out, want) {
			t.Fatalf("no %q in %+v", want, r)
		}
	}
}
