package problem

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"unicode"
)

// formatsInUse returns the format of each call of New and Summarise in the project.
func formatsInUse(t *testing.T) (formats []string) {
	inspect := func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return true
		}
		selector, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || fmt.Sprint(selector.X) != "problem" {
			return true
		}
		if place, makes := map[string]int{"New": 0, "Summarise": 1}[selector.Sel.Name]; makes {
			format, _ := strconv.Unquote(call.Args[place].(*ast.BasicLit).Value)
			formats = append(formats, format)
		}
		return true
	}
	for _, top := range []string{"cmd", "device", "hub", "internal", "models", "pipeline"} {
		err := filepath.WalkDir("../../"+top, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err == nil {
				ast.Inspect(file, inspect)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return formats
}

func TestEveryProblemHasItsArabicAndNoArabicIsUnused(t *testing.T) {
	unused := maps.Clone(arabic)
	for _, format := range formatsInUse(t) {
		delete(unused, format)
		args := make([]any, strings.Count(format, "%"))
		for i := range args {
			args[i] = 1
		}
		text := Arabic(&translatable{errors.New(format), format, args})
		if text == "" || strings.Contains(text, "%!") {
			t.Errorf("%q is translated as %q", format, text)
		}
	}
	for format := range unused {
		t.Errorf("nothing uses %q", format)
	}
}

func TestNoEnglishReachesAnArabicPage(t *testing.T) {
	for _, err := range []error{
		errors.New("unexpected EOF"),
		&fs.PathError{Op: "write", Path: "/data", Err: syscall.ENOSPC},
		fmt.Errorf("saving: %w", New("%s: %w", "ملف", errors.New("unexpected EOF"))),
	} {
		if text := Arabic(err); strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
			t.Errorf("%v is shown as %q", err, text)
		}
	}
}
