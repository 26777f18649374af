package phrasebook

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"bayan/models/body"
)

func sample() *Book {
	return &Book{
		Language: "test", Networks: [len(Routes)][]byte{{1}, {2}},
		Entries: []Entry{
			{ID: "../a", Kind: Word, Thresholds: Thresholds{0.8, 0.3}, Text: "يسار", Speech: "يَسَار", Mirror: "b", Demo: true, Guide: body.Motion{body.Resting, {}}},
			{ID: "b", Kind: Letter, Static: true, Thresholds: Thresholds{0.7, 0.2}, Text: "<b>", English: "right"},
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
	got, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if want.Hash = got.Hash; len(got.Hash) != 64 || !reflect.DeepEqual(got, want) {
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
	flipped[60] ^= 1
	for want, file := range map[string][]byte{
		"cut off":         good[:len(good)/2],
		"damaged":         flipped,
		"format 9":        withManifest(`{"format":9,"entries":{}}`, 0),
		"thresholds":      withManifest(`{"format":1,"entries":[{}]}`, 0),
		"unpacks to over": withManifest(`{}`, 1<<40),
	} {
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestStarterIsComplete(t *testing.T) {
	book, err := Open("")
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
