package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bayan/internal/rig"
	"bayan/internal/trial"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/training/augment"
	"bayan/pipeline/training/learn"
)

// largeBook has 500 entries of nine takes. Each take is two of a real signer's signs in a row.
func largeBook(b *testing.B) *phrasebook.Book {
	signs, dice := trial.Singles(rig.Must(trial.Load(b.Context(), rig.Data(b, "karsl50")))), augment.Seeded(1)
	book := phrasebook.Empty("large")
	for len(book.Entries) < 500 {
		pair := trial.Splice(dice, augment.Pick(dice, signs), augment.Pick(dice, signs))
		e := rig.Must(site.Add(book, site.Words{Text: fmt.Sprint("جملة ", len(book.Entries))}, nil))
		for signer := range 3 {
			e.Takes = append(e.Takes, rig.Takes(fmt.Sprint("signer ", signer), pair.Motion, 3*signer, 3)...)
		}
		learn.Outdate(e)
	}
	rig.Check(learn.Teach(book))
	return book
}

func megabytesUnder(folder string) float64 {
	var blocks int64
	rig.Check(filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		blocks += info.Sys().(*syscall.Stat_t).Blocks
		return err
	}))
	return float64(512*blocks) / 1e6
}

// megabytesOf returns one of the kernel's measures of a process's memory.
func megabytesOf(process *os.Process, measure string) float64 {
	status := rig.Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid)))
	kibibytes := regexp.MustCompile(measure + `:\s*(\d+)`).FindSubmatch(status)[1]
	return rig.Must(strconv.ParseFloat(string(kibibytes), 64)) * 1024 / 1e6
}

// processorTime returns what all of a process's threads have spent, those that watch the camera too.
func processorTime(process *os.Process) time.Duration {
	const user, system, tick = 13, 14, 10 * time.Millisecond
	fields := strings.Fields(string(rig.Must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", process.Pid)))))
	return tick * time.Duration(rig.Must(strconv.Atoi(fields[user]))+rig.Must(strconv.Atoi(fields[system])))
}

// BenchmarkALargePhrasebook makes each kind of change through the console of a counter that is watching a visitor.
// It sets the slowest against a plain copy of the file.
func BenchmarkALargePhrasebook(b *testing.B) {
	book, s, stage := largeBook(b), newDesk(b, ""), rig.NewStage(b, 1)
	file := rig.Encoded(book)
	began := time.Now()
	copied := rig.Must(os.Open(rig.Write(s.bookPath(), file)))
	rig.Check(copied.Sync())
	copying := time.Since(began)
	stage.Set(0, body.Resting)
	s.openConsole(stage.URL).Await("Somebody is in view")

	console, slowest := rig.API{URL: "http://" + s.console}, map[string]time.Duration{}
	var costliest time.Duration
	for round, e := range book.Entries[:7] {
		take := rig.Array(filepath.Join(b.TempDir(), "take.npy"), rig.Bodies(figure.Perform(e.Guide), 30))
		for _, c := range [][3]string{
			{"plan", "file/list?name=a.tsv", fmt.Sprint("جديدة ", round)},
			{"take", "file/take?name=a.npy&signer=A&entry=" + e.ID, string(rig.Must(os.ReadFile(take)))},
			{"edit", "do/edit", fmt.Sprintf(`{"id":%q,"text":"معدلة %d"}`, e.ID, round)},
			{"remove", "do/remove-take", fmt.Sprintf(`{"id":%q,"take":%q}`, e.ID, e.Takes[0].Landmarks.ID)},
			{"delete", "do/delete", fmt.Sprintf(`{"id":%q}`, e.ID)},
			{"undo", "do/undo", "{}"},
			{"redo", "do/redo", "{}"},
		} {
			began, spent := time.Now(), processorTime(s.process)
			rig.Call[any](console, "POST /"+c[1], c[2])
			costliest = max(costliest, processorTime(s.process)-spent)
			slowest[c[0]] = max(slowest[c[0]], time.Since(began))
			time.Sleep(time.Second / 2) // The counter takes the change up meanwhile.
		}
	}
	var worst time.Duration
	for name, wait := range slowest {
		b.ReportMetric(wait.Seconds(), name+"-s")
		worst = max(worst, wait)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(worst.Seconds()/copying.Seconds(), "slowest/copy")
	b.ReportMetric(costliest.Seconds(), "most-cpu-s")
	b.ReportMetric(megabytesOf(s.process, "VmHWM"), "peak-MB")
	b.ReportMetric(megabytesOf(s.process, "RssFile"), "libraries-MB")
	b.ReportMetric(float64(len(file))/1e6, "file-MB")
	b.ReportMetric(megabytesUnder(s.folder()), "folder-MB")
}
