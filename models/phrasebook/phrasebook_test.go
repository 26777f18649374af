package phrasebook

import (
	"archive/zip"
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bayan/models/body"
)

func prototype(seconds float32) Prototype {
	p := Prototype{Parts: 1, Seconds: seconds}
	for i, b := range p.blocks() {
		*b.values = make([]float32, b.length)
		(*b.values)[i] = -1
	}
	return p
}

func sample() *Book {
	motion := body.Motion{body.Resting, {}}
	return &Book{
		Language: "test", Encoders: Encoders{[]byte{1}, []byte{2}}, Others: []Other{{Prototype: prototype(2)}},
		Entries: []Entry{
			{
				ID: "../a", Kind: Word, Text: "يسار", Speech: "يَسَار", Mirror: "b", Demo: true, Guide: motion,
				Takes: []Take{{Signer: "A", Prototype: prototype(1), Landmarks: LandmarksOf(motion)}},
				Held:  []Take{NewTake("B", motion, true)},
			},
			{ID: "b", Kind: Letter, Static: true, Text: "<b>", English: "right", Trained: []Prototype{prototype(0)}},
		},
	}
}

func encode(t testing.TB, b *Book) []byte {
	var file bytes.Buffer
	if err := b.Encode(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestSaveAndOpen(t *testing.T) {
	path, want := filepath.Join(t.TempDir(), "site.bayan"), sample()
	if err := want.Save(path); err != nil {
		t.Fatal(err)
	}
	bad := sample()
	bad.Entries[1].ID = "../a"
	if err := bad.Save(path); err == nil {
		t.Error("saved a book with one id twice")
	}
	file, _ := os.ReadFile(path)
	got, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, book := range []*Book{got, want} {
		e := &book.Entries[0]
		if exact, err := e.Takes[0].Landmarks.Motion(); err != nil || !slices.Equal(exact, e.Guide) {
			t.Errorf("a take came back as %v, %v", exact, err)
		}
		e.Takes[0].Landmarks.load, e.Held[0].Landmarks.load = nil, nil // Functions cannot be compared.
	}
	want.Hash, want.arrays = got.Hash, got.arrays
	if len(got.Hash) != 64 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("saving left %v", left)
	}
}

func withManifest(text string, declared uint64) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	member, _ := archive.Create(manifestName)
	_, _ = member.Write([]byte(text))
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "padding", UncompressedSize64: declared})
	_ = archive.Close()
	return file.Bytes()
}

func TestBadFilesNameTheCause(t *testing.T) {
	good := encode(t, sample())
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	mixed := sample()
	mixed.Entries[1].Trained[0] = prototype(1)
	lost := sample()
	lost.Entries[0].Guide[0].Nose.X = float32(math.NaN())
	for want, file := range map[string][]byte{
		"do not fit":      encode(t, mixed),
		"not a number":    encode(t, lost),
		"cut off":         good[:len(good)/2],
		"damaged":         flipped,
		"format 9":        withManifest(`{"format":9,"entries":{}}`, 0),
		"needs an id":     withManifest(`{"format":1,"entries":[{}]}`, 0),
		"unpacks to over": withManifest(`{}`, 1<<40),
	} {
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestStarterIsComplete(t *testing.T) {
	book, err := Starter()
	if err != nil {
		t.Fatal(err)
	}
	mirrors := map[string]string{}
	for _, e := range book.Entries {
		if e.Speech == "" || e.English == "" {
			t.Errorf("entry %s lacks a speech form or an English text", e.ID)
		}
		if e.Mirror != "" {
			mirrors[e.ID] = e.Mirror
		}
	}
	if want := map[string]string{"0287": "0288", "0288": "0287"}; !reflect.DeepEqual(mirrors, want) {
		t.Errorf("mirror pairs are %v, want only left and right", mirrors)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encode(f, sample()))
	f.Fuzz(func(t *testing.T, file []byte) {
		if book, err := Decode(file); err == nil {
			if _, err := Decode(encode(t, book)); err != nil {
				t.Error(err)
			}
		}
	})
}
