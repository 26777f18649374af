package site

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"bayan/internal/problem"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
)

// Open reads a phrasebook file, or the starter if the path is empty. The file stays open for as long as
// the book's takes are in use.
func Open(path string) (*phrasebook.Book, error) {
	if path == "" {
		return phrasebook.Starter()
	}
	book, _, err := open(path, nil)
	return book, named(path, err)
}

// named gives an error the path of its phrasebook, once.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("phrasebook %s: %w", path, err)
}

func open(path string, earlier *phrasebook.Book) (*phrasebook.Book, fs.FileInfo, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	var book *phrasebook.Book
	if err == nil {
		book, err = read(file, info.Size(), earlier)
	}
	if err != nil || len(book.Signers()) == 0 { // With no takes, nothing more will be read.
		_ = file.Close()
	}
	return book, info, err
}

// Decode is Open, for the bytes of a file.
func Decode(file []byte) (*phrasebook.Book, error) {
	return read(bytes.NewReader(file), int64(len(file)), nil)
}

// read checks the whole of a phrasebook in any format. Nothing uses or keeps one that has not come through here.
func read(source io.ReaderAt, size int64, earlier *phrasebook.Book) (*phrasebook.Book, error) {
	book, err := phrasebook.Read(source, size, earlier)
	switch {
	case err != nil:
	case book.Format1 != nil:
		err = upgrade(book)
	default:
		_, _, err = recognise.Networks(book.Encoders)
	}
	if err != nil {
		return nil, problem.Summarise(err, "the file is damaged, or is no phrasebook")
	}
	return book, nil
}
