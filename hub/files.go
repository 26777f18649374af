package hub

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"bayan/device/fleet"
	"bayan/internal/config"
	"bayan/internal/web/upload"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
	"bayan/pipeline/training/dataset"
)

// Limits of an uploaded file, and how many a hub reads at once.
const maxFile, maxSeconds, mostFiles = 64 << 20, 120, 2

// extension tells a file's kind by its first bytes. FFmpeg would also open a playlist, and then
// whatever that names.
func extension(head []byte) string {
	switch {
	case len(head) >= 8 && string(head[4:8]) == "ftyp":
		return ".mp4"
	case strings.HasPrefix(string(head), "\x93NUMPY"):
		return ".npy"
	}
	return map[string]string{
		"video/webm": ".mkv", "video/avi": ".avi", "image/jpeg": ".jpg", "image/png": ".png", "image/webp": ".webp", "image/bmp": ".bmp",
	}[http.DetectContentType(head)]
}

// admitFile takes one of the places for a file, until done is called.
func (h *Hub) admitFile(r *http.Request) (done func(), err error) {
	if r.ContentLength > maxFile {
		return nil, &http.MaxBytesError{Limit: maxFile}
	}
	select {
	case h.files <- struct{}{}:
		return func() { <-h.files }, nil
	default:
		return nil, refusal{http.StatusTooManyRequests, fmt.Sprintf("this hub is reading %d files, which is its limit", mostFiles)}
	}
}

// bodies returns those in a request's file.
func (h *Hub) bodies(r *http.Request) ([]body.Body, error) {
	query := r.URL.Query()
	mirrored, notBool := strconv.ParseBool(cmp.Or(query.Get("mirrored"), "false"))
	fps, notNumber := strconv.ParseFloat(cmp.Or(query.Get("fps"), "30"), 64)
	aspect, notRatio := strconv.ParseFloat(cmp.Or(query.Get("aspect"), "0"), 64)
	format := dataset.Format{Mirrored: mirrored, FPS: fps, Aspect: aspect}
	if err := cmp.Or(notBool, notNumber, notRatio, format.Check()); err != nil {
		return nil, bad("mirrored, fps or aspect: " + err.Error())
	}
	done, err := h.admitFile(r)
	if err != nil {
		return nil, err
	}
	defer done()
	buffered := bufio.NewReader(r.Body)
	head, _ := buffered.Peek(16) // a shorter file is of no kind
	if r.Body = io.NopCloser(buffered); extension(head) == "" {
		return nil, refusal{http.StatusUnsupportedMediaType, "the body must be an MP4, MOV, WebM, MKV, AVI, JPEG, PNG, WebP, BMP or NumPy file"}
	}
	path, discard, err := upload.Hold(r, extension(head), maxFile)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", bad("the file was cut off"), err)
	}
	defer discard()
	bodies, err := upload.Bodies(r.Context(), path, format, maxSeconds)
	if err != nil {
		return nil, refusal{http.StatusUnprocessableEntity, err.Error()}
	}
	return bodies, nil
}

// group returns the one in a request's path or query.
func group(r *http.Request) (string, error) {
	name := cmp.Or(r.PathValue("group"), r.URL.Query().Get("group"), config.DefaultGroup)
	if !config.IsPlain(name) {
		return "", bad("the group must be " + config.Plain)
	}
	return name, nil
}

// bookOf returns the phrasebook of a request's group.
func (h *Hub) bookOf(r *http.Request) (*phrasebook.Book, error) {
	name, err := group(r)
	if err != nil {
		return nil, err
	}
	book, _, err := current(r.Context(), h.Store, name)
	return book, err
}

func (h *Hub) recognise(r *http.Request) (any, error) {
	bodies, err := h.bodies(r)
	if err != nil {
		return nil, err
	}
	book, err := h.bookOf(r)
	if err != nil {
		return nil, err
	}
	model, err := recognise.Load(book)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	return recognise.Answer(model, h.Segment, bodies)
}

func (h *Hub) addTake(r *http.Request) (any, error) {
	query := r.URL.Query()
	words := site.Words{Text: query.Get("text"), English: query.Get("english"), Speech: query.Get("speech"), Kind: phrasebook.Kind(query.Get("kind"))}.Clean()
	if query.Get("consent") != "true" {
		return nil, bad("a take is pooled only with consent=true, which says that its signer agreed")
	}
	bodies, err := h.bodies(r)
	if err != nil {
		return nil, err
	}
	take, err := site.TakeOf(strings.TrimSpace(query.Get("signer")), h.Segment.Cut(bodies))
	if err != nil {
		return nil, refusal{http.StatusUnprocessableEntity, "a take must show one sign, well tracked: " + err.Error()}
	}
	shared, _ := fleet.Pack(words, take)
	if _, _, err := fleet.Unpack(shared); err != nil {
		return nil, bad(err.Error())
	}
	return map[string]string{"id": shared.ID}, h.Store.AddTake(r.Context(), "", shared)
}

func (h *Hub) listSigners(r *http.Request) (any, error) { return h.Store.Signers(r.Context()) }

func (h *Hub) forget(r *http.Request) (any, error) {
	return nil, h.Store.Forget(r.Context(), r.PathValue("name"))
}
