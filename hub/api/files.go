package api

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"bayan/device/fleet"
	"bayan/internal/arabic"
	"bayan/internal/problem"
	"bayan/internal/web"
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
func (a *API) admitFile(c *call) (done func(), err error) {
	if c.ContentLength > maxFile {
		return nil, &http.MaxBytesError{Limit: maxFile}
	}
	select {
	case a.files <- struct{}{}:
		return func() { <-a.files }, nil
	default:
		return nil, web.WithStatus(http.StatusTooManyRequests, problem.New("this hub is reading %d files, which is its limit", mostFiles))
	}
}

func (c *call) format() (dataset.Format, error) {
	mirrored, notBool := strconv.ParseBool(cmp.Or(c.query("mirrored"), "false"))
	fps, notNumber := strconv.ParseFloat(cmp.Or(c.query("fps"), "30"), 64)
	aspect, notRatio := strconv.ParseFloat(cmp.Or(c.query("aspect"), "0"), 64)
	format := dataset.Format{Mirrored: mirrored, FPS: fps, Aspect: aspect}
	if err := cmp.Or(notBool, notNumber, notRatio, format.Check()); err != nil {
		return format, badRequest(fmt.Errorf("mirrored, fps or aspect: %w", err))
	}
	return format, nil
}

var errKind = web.WithStatus(http.StatusUnsupportedMediaType,
	errors.New("the body must be an MP4, MOV, WebM, MKV, AVI, JPEG, PNG, WebP, BMP or NumPy file"))

// bodies returns those in a call's file.
func (a *API) bodies(c *call) ([]body.Body, error) {
	format, err := c.format()
	if err != nil {
		return nil, err
	}
	done, err := a.admitFile(c)
	if err != nil {
		return nil, err
	}
	defer done()
	buffered := bufio.NewReader(c.Body)
	head, _ := buffered.Peek(16) // A shorter file is of no kind.
	if extension(head) == "" {
		return nil, errKind
	}
	c.Body = io.NopCloser(buffered)
	path, discard, err := upload.Hold(c.Request, extension(head), maxFile)
	if err != nil {
		return nil, badRequest(fmt.Errorf("the file was cut off: %w", err))
	}
	defer discard()
	bodies, err := upload.Bodies(c.Context(), path, format, maxSeconds)
	return bodies, web.WithStatus(http.StatusUnprocessableEntity, err)
}

func (a *API) recognise(c *call) (any, error) {
	group, err := c.group()
	if err != nil {
		return nil, err
	}
	bodies, err := a.bodies(c)
	if err != nil {
		return nil, err
	}
	book, err := a.Releases.Current(c.Context(), group)
	if err != nil {
		return nil, err
	}
	model, err := recognise.Load(book)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	return recognise.Answer(model, a.Segment, bodies)
}

func (a *API) addTake(c *call) (any, error) {
	if c.query("consent") != "true" {
		return nil, badRequest(errors.New("a take is pooled only with consent=true, which says that its signer agreed"))
	}
	bodies, err := a.bodies(c)
	if err != nil {
		return nil, err
	}
	take, err := site.TakeOf(arabic.Clean(c.query("signer")), a.Segment.Cut(bodies))
	if err != nil {
		return nil, web.WithStatus(http.StatusUnprocessableEntity, fmt.Errorf("a take must show one sign, well tracked: %w", err))
	}
	words := site.Words{Text: c.query("text"), English: c.query("english"), Speech: c.query("speech"), Kind: phrasebook.Kind(c.query("kind"))}
	shared, err := fleet.Pack(words.Clean(), take)
	if err == nil {
		_, _, err = fleet.Unpack(shared)
	}
	if err != nil {
		return nil, badRequest(err)
	}
	return map[string]string{"id": shared.ID}, a.Store.AddTake(c.Context(), "", shared)
}
