package web

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed page
var shared embed.FS

// Pages returns a mux that serves the files of a folder named page, and the ones that all pages
// share. Those are at /internal/web/page/, to which their path in the source also leads.
func Pages(own embed.FS) *http.ServeMux {
	mux := http.NewServeMux()
	files, _ := fs.Sub(own, "page") // the name is valid
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /internal/web/", sharedFiles())
	return mux
}

func sharedFiles() http.Handler { return http.StripPrefix("/internal/web", http.FileServerFS(shared)) }
