package dataset

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bayan/pipeline/video"
)

// maxDepth also ends a loop of symbolic links.
const maxDepth = 8

// hidden is for what a Mac, or an open spreadsheet, leaves beside real files.
func hidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

// walk lists the takes in a folder. Links are followed, since large sets are often put together with them.
func walk(root string, given Format) ([]Take, error) {
	var takes []Take
	var visit func(dir string, above []string) error
	visit = func(dir string, above []string) error {
		if len(above) > maxDepth {
			return fmt.Errorf("%s is more than %d folders deep in its data set", dir, maxDepth)
		}
		format, err := FormatOf(dir) // a signer's folder may have a dataset.toml of its own
		if err != nil {
			return err
		}
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			info, _ := os.Stat(path) // a broken link is a take that cannot be read
			switch folder := info != nil && info.IsDir(); {
			case hidden(entry.Name()):
			case folder && frameFiles(path) == nil:
				if err := visit(path, append(slices.Clip(above), norm.NFC.String(entry.Name()))); err != nil {
					return err
				}
			case folder || IsArray(path) || video.IsVideo(path) || video.IsPhoto(path):
				takes = append(takes, place(path, above, given.Over(format)))
			}
		}
		return err
	}
	if err := visit(root, nil); err != nil {
		return nil, err
	}
	// Among labelled takes, a loose picture is the data set's illustration and no entry.
	loose := func(t Take) bool { return filepath.Dir(t.Path) == filepath.Clean(root) }
	if labelled := slices.DeleteFunc(slices.Clone(takes), loose); len(labelled) > 0 && len(labelled) < len(takes) {
		slog.Warn(fmt.Sprintf("data set %s: files outside any label's folder are left out: %d", root, len(takes)-len(labelled)))
		takes = labelled
	}
	if len(takes) == 0 {
		return nil, fmt.Errorf("data set %s holds no videos, photos or landmark arrays", root)
	}
	return takes, nil
}

// place reads a take's label and signer from the folders above it. The last is the label and the
// rest name the signer, except for the folders of a published split. A loose file is its own label.
func place(path string, above []string, format Format) Take {
	take := Take{Path: path, Format: format}
	if len(above) == 0 {
		take.Entry = norm.NFC.String(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
		return take
	}
	var signer []string
	for _, name := range above[:len(above)-1] {
		switch strings.ToLower(name) {
		case "test":
			take.Test = true
		case "train", "val", "valid", "validation", "mp_data":
		default:
			signer = append(signer, name)
		}
	}
	take.Entry, take.Signer = above[len(above)-1], strings.Join(slices.Compact(signer), "/")
	return take
}
