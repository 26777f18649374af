package dataset

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"codeberg.org/sbinet/npyio/npy"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/segment"
)

// folder makes a data set of names and contents, in turn.
func folder(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		rig.Write(filepath.Join(dir, files[i]), []byte(files[i+1]))
	}
	return dir
}

func load(t *testing.T, cache string, paths ...string) *Set {
	set := rig.Must(Scan(paths, Options{}))
	rig.Check(set.Load(t.Context(), segment.Defaults, cache, func() {}))
	return set
}

func TestLayouts(t *testing.T) {
	for name, want := range map[string]Take{
		"s1/thanks/1.mp4": {Signer: "s1", Entry: "thanks"},
		"01/01/train/0293/01_01_0293_(10_11_16_16_20_30)_c.mp4": {Signer: "01", Entry: "0293"},
		"06/test/0001/06_0001_(05_04_21_19_39_53)_c.MP4":        {Signer: "06", Entry: "0001", Test: true},
		"ب/1.jpg":       {Entry: "ب"},
		"Train/a/1.npy": {Entry: "a"},
		"book.mkv":      {Entry: "book"},
	} {
		set := rig.Must(Scan([]string{folder(t, name, "", ".git/a/b.mp4", "", "notes.txt", "", "s1/thanks/._1.mp4", "")}, Options{}))
		if want.Path = set.Takes[0].Path; len(set.Takes) != 1 || !reflect.DeepEqual(set.Takes[0], want) {
			t.Errorf("%s gave %+v", name, set.Takes)
		}
	}
}

func TestLinkedSignersAreFollowed(t *testing.T) {
	dir := t.TempDir()
	rig.Check(os.Symlink(folder(t, "a/1.mp4", ""), dir+"/s1"))
	if got := rig.Must(Scan([]string{dir}, Options{})).Signers(); len(got) != 1 || got[0] != "s1" {
		t.Error(got)
	}
	rig.Check(os.Symlink(dir, dir+"/loop"))
	if _, err := Scan([]string{dir}, Options{}); err == nil || !strings.Contains(err.Error(), "deep") {
		t.Error(err)
	}
}

func TestLabelTablesAsPeopleSaveThem(t *testing.T) {
	const plain = "id,arabic,english\n0293,شكراً,thanks\n"
	sheet := excelize.NewFile()
	rig.Check(sheet.SetSheetRow("Sheet1", "A3", &[]any{"SignID", "Sign-Arabic", "Sign-English"}))
	rig.Check(sheet.SetSheetRow("Sheet1", "A4", &[]any{293, "شكراً", "thanks"}))
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, files := range [][]string{
		{"labels.csv", plain},
		{"Labels.CSV", "\ufeffOur signs;;\r\n;;\r\n ID ;English;Arabic\r\n293;thanks;\"شكراً\"\r\n;;\r\n"},
		{"labels.txt", rig.Must(utf16.String("id\tarabic\tenglish\r\n٢٩٣\tشكراً\tthanks\r\n"))},
		{"labels.csv", rig.Must(charmap.Windows1256.NewEncoder().String(plain)), "dataset.toml", `encoding = "windows-1256"`},
		{"KARSL-502_Labels.xlsx", rig.Must(sheet.WriteToBuffer()).String(), "~$KARSL-502_Labels.xlsx", "lock"},
	} {
		set, err := Scan([]string{folder(t, append(files, "s/0293/1.mp4", "")...)}, Options{})
		if want := (phrasebook.Entry{ID: "0293", Kind: phrasebook.Word, Text: "شكراً", English: "thanks"}); err != nil || !reflect.DeepEqual(set.Entries[0], want) {
			t.Errorf("%s gave %+v, %v", files[0], set, err)
		}
	}
	truth := rig.Must(utf16.String("No\tWords\tSigns\r\n1\tبسم الله\tاسم الله\r\n"))
	set := rig.Must(Scan([]string{folder(t, "ArabSignGroundTruth.txt", truth, "06/test/0001/a_c.mp4", "")}, Options{}))
	if e := set.Entries[0]; e.Text != "بسم الله" || e.Kind != phrasebook.Sentence {
		t.Errorf("%+v", e)
	}
}

func TestBadTablesNameTheCause(t *testing.T) {
	for table, want := range map[string]string{
		"id,arabic\n2,نعم":           `no Arabic text for the folder "1"`,
		"id,arabic\n1,\"نعم\n2,لا":   "left open",
		"1,نعم":                      "no header row",
		"id,arabic\n1,نعم\n01,لا":    "is both",
		"id,arabic\n1,نعم, شكرا":     "more cells than the header",
		"id,arabic\n1,???":           "lost in saving",
		"id,arabic\n1,\xe4\xda\xe3":  "windows-1256",
		"id,arabic,kind\n1,نعم,verb": `kind "verb"`,
	} {
		if _, err := Scan([]string{folder(t, "labels.csv", table, "s/1/a.mp4", "")}, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", table, want, err)
		}
	}
}

func TestSeveralSets(t *testing.T) {
	set := func(text string) string { return folder(t, "labels.csv", "id,arabic\n1,"+text, "01/1/a.mp4", "") }
	if both := rig.Must(Scan([]string{set("نعم"), set("نعم")}, Options{})); len(both.Signers()) != 2 || len(both.Entries) != 1 {
		t.Errorf("%+v", both)
	}
	if _, err := Scan([]string{set("نعم"), set("لا")}, Options{}); err == nil {
		t.Error("one id with two texts was accepted")
	}
	joins := folder(t, "joins.csv", "id,entry,arabic\nyes,1,\n1,,نعم\njunk,-,") + "/joins.csv"
	joined := rig.Must(Scan([]string{set("نعم"), folder(t, "yes/a.mp4", "", "junk/a.mp4", "")}, Options{Labels: []string{joins}}))
	if len(joined.Entries) != 1 || len(joined.Takes) != 2 || joined.Takes[1].Entry != "1" {
		t.Errorf("%+v", joined)
	}
}

func TestANewTextDoesNotKeepTheOldSpeech(t *testing.T) {
	dir := folder(t, "labels.csv", "id,sentence,arabic,speech\n1,yes,نعم,نَعَم", "new.csv", "id,arabic\n1,لا", "s/1/a.mp4", "")
	if e := rig.Must(Scan([]string{dir}, Options{})).Entries[0]; e.Text != "نعم" {
		t.Errorf("%+v", e)
	}
	if e := rig.Must(Scan([]string{dir}, Options{Labels: []string{dir + "/new.csv"}})).Entries[0]; e.Text != "لا" || e.Speech != "" {
		t.Errorf("%+v", e)
	}
}

func TestASignerMayHaveAFormatOfTheirOwn(t *testing.T) {
	takes := rig.Must(Scan([]string{folder(t, "a/1/a.mp4", "", "b/1/a.mp4", "", "b/dataset.toml", "mirrored = true")}, Options{})).Takes
	if takes[0].Format.Mirrored || !takes[1].Format.Mirrored {
		t.Errorf("%+v", takes)
	}
}

func TestArraysOfEveryWidthGiveOneSign(t *testing.T) {
	dir := folder(t, "dataset.toml", "fps = 15\naspect = 1.333")
	whole := rig.Array(dir+"/MP_Data/a/whole.npy", rig.Bodies(figure.Perform(rig.Demos()[0].Guide), 15))
	write := func(name string, values any) {
		var file bytes.Buffer
		rig.Check(npy.Write(&file, values))
		rig.Write(dir+"/MP_Data/a/"+name, file.Bytes())
	}
	var bare [][225]float64
	for i, row := range rig.Must(readRows(whole)) {
		var short []float64
		for column, v := range row {
			if column >= 132 || column%4 != 3 {
				short = append(short, float64(v))
			}
		}
		bare = append(bare, [225]float64(short))
		write(fmt.Sprintf("0/%d.npy", i), row[:])
		write(fmt.Sprintf("1/%03d.npy", i), append(append(row[:132:132], make([]float32, 1404)...), row[132:]...))
	}
	write("bare.npy", bare)
	set := load(t, "", dir)
	for _, take := range set.Takes {
		if len(set.Takes) != 4 || take.Signer != "" || take.Sign() == nil || !reflect.DeepEqual(take.Signs, set.Takes[0].Signs) {
			t.Errorf("%s differs, among %d: %v", take.Path, len(set.Takes), take.Err)
		}
	}
}

func handTable(separator, point string, order func([]int)) string {
	lines := []string{"Letters", "Class"}
	points := make([]int, body.HandPoints)
	for i := range points {
		points[i] = i
	}
	order(points)
	for _, i := range points {
		lines[1] += fmt.Sprintf("%sx%d%sy%d%sz%d", separator, i, separator, i, separator, i)
	}
	for row := range 2 {
		line := "ب"
		for _, i := range points {
			line += strings.ReplaceAll(fmt.Sprintf("%s0.%d%s0.%d%s0", separator, 11+i*(1+row), separator, 90-i, separator), ".", point)
		}
		lines = append(lines, line)
	}
	return strings.Join(append(lines, "ب"+separator+"oops"), "\n")
}

func TestTablesOfHands(t *testing.T) {
	dir := folder(t, "a.csv", handTable(",", ".", slices.Sort), "b.csv", handTable(";", ",", slices.Reverse))
	plain, european := load(t, "", dir+"/a.csv").Takes, load(t, "", dir+"/b.csv").Takes
	if len(plain) != 3 || plain[0].Sign().Photo.Turned || !reflect.DeepEqual(plain[1].Signs, european[1].Signs) || plain[2].Err == nil {
		t.Errorf("%+v", plain)
	}
}

func FuzzTables(f *testing.F) {
	f.Add(handTable(",", ".", slices.Sort))
	f.Add("id;arabic\n1;نعم")
	f.Fuzz(func(t *testing.T, text string) {
		path := folder(t, "a.csv", text) + "/a.csv"
		if table, _ := readLabels(path, Format{}); len(table) > len(text) {
			t.Error("more labels than bytes")
		}
		takes, _ := readHands(path, Format{})
		for _, take := range takes {
			if (take.Err == nil) != (take.Sign() != nil) {
				t.Errorf("%+v", take)
			}
		}
	})
}

func TestLandmarksAreCachedByContent(t *testing.T) {
	clip := string(rig.Must(os.ReadFile(rig.Film(t, figure.Perform(rig.Demos()[0].Guide)))))
	cache, dir := t.TempDir(), folder(t, "s/a/1.mp4", clip, "s/a/bad.mp4", "bad")
	first := load(t, cache, dir)
	kept := rig.Must(filepath.Glob(cache + "/*"))
	if len(kept) != 1 || first.Takes[0].Sign() == nil || first.Takes[1].Err == nil {
		t.Fatalf("cached %v of %+v", kept, first.Takes)
	}
	written := rig.Must(os.Stat(kept[0]))
	if again := load(t, cache, folder(t, "t/b/2.mp4", clip)); !reflect.DeepEqual(again.Takes[0].Signs, first.Takes[0].Signs) || !os.SameFile(written, rig.Must(os.Stat(kept[0]))) {
		t.Error("the cache was not used")
	}
	rig.Write(kept[0], []byte("damaged"))
	if again := load(t, cache, dir); !reflect.DeepEqual(again.Takes[0].Signs, first.Takes[0].Signs) {
		t.Error("a damaged cache changed the result")
	}
}

func TestPublishedSets(t *testing.T) {
	for name, want := range map[string][2]int{
		"karsl-letters-digits": {140, 70}, "letter-photos": {60, 6}, "phrases10": {500, 10}, "format-samples/MP_Data": {4, 2},
		"letters/arsl28-normalised.json": {1120, 28}, "letters/arsl32-webcam.csv": {3200, 32},
	} {
		var options Options
		if name == "karsl-letters-digits" {
			options.Labels = []string{rig.Data(t, "karsl-meta/KARSL-502_Labels.xlsx")}
		}
		set := rig.Must(Scan([]string{rig.Data(t, name)}, options))
		if got := [2]int{len(set.Takes), len(set.Entries)}; got != want {
			t.Errorf("%s has %v takes and entries", name, got)
		}
		if name == "karsl-letters-digits" && set.Text("0033") != "ب" {
			t.Errorf("0033 is %q", set.Text("0033"))
		}
	}
}
