// Package problem makes the errors that people read on a page, which must be in the page's language.
// An error's text is English, as logs and programs expect, and Arabic gives its translation.
package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"
)

type translatable struct {
	error
	format string // It is the key of the translation.
	args   []any
}

func (t *translatable) Unwrap() error { return t.error }

// New is fmt.Errorf, for a format that arabic.go translates.
func New(format string, args ...any) error {
	return &translatable{fmt.Errorf(format, args...), format, args}
}

// Summarise gives an error that has no translation that of a summary. Its English stays as it is.
func Summarise(err error, summary string) error {
	if _, ok := errors.AsType[*translatable](err); ok || err == nil {
		return err
	}
	return &translatable{err, summary, nil}
}

// Arabic returns an error's text in Arabic.
func Arabic(err error) string {
	t, ok := errors.AsType[*translatable](err)
	switch {
	case errors.Is(err, syscall.ENOSPC):
		return "القرص ممتلئ، ولم يتغير شيء"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return "لا يملك البرنامج إذن الوصول إلى ملفاته"
	case !ok:
		return "تعذّر ذلك لعطل في البرنامج، وسببه مكتوب في سجله"
	}
	format := arabic[t.format]
	if !strings.Contains(format, "%") {
		return format
	}
	args := make([]any, len(t.args))
	for i, arg := range t.args {
		args[i] = arg
		if cause, ok := arg.(error); ok {
			args[i] = Arabic(cause)
		}
	}
	return fmt.Sprintf(format, args...)
}

// Expected reports whether an error is one that a page can explain. Any other is a fault to be logged.
func Expected(err error) bool {
	_, ok := errors.AsType[*translatable](err)
	return ok || errors.Is(err, syscall.ENOSPC) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}
