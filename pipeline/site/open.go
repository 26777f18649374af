package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
)

// Open reads a phrasebook file, or the starter if the path is empty.
func Open(path string) (*phrasebook.Book, error) {
	if path == "" {
		return phrasebook.Starter()
	}
	book, err := open(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("phrasebook %s: %w", path, err)
	}
	return book, nil
}

func open(path string) (*phrasebook.Book, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() > phrasebook.MaxSize {
		return nil, fmt.Errorf("it is over %d MB", phrasebook.MaxSize>>20)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(file)
}

// Decode reads the bytes of a phrasebook in any format, and refuses one that could not be run.
func Decode(file []byte) (*phrasebook.Book, error) {
	book, err := phrasebook.Decode(file)
	if err != nil {
		return nil, err
	}
	if book.Format1 != nil {
		err = upgrade(book)
	} else {
		_, _, err = recognise.Networks(book.Encoders)
	}
	if err != nil {
		return nil, err
	}
	return book, nil
}
