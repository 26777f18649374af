package link

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"bayan/models/body"
)

// Kind is what a request asks, and the last level of its topic.
type Kind string

// The kinds of request, with the fields that each reads.
const (
	AskCatalog     Kind = "catalog"
	AskEntry       Kind = "entry"       // Entry
	AskChoose      Kind = "choose"      // Entry, or none to turn the choices down; Action
	AskEdit        Kind = "edit"        // Action, with Line and Index, or Text
	AskRetract     Kind = "retract"     // ID
	AskReply       Kind = "reply"       // Text
	AskInterpreter Kind = "interpreter" // On
	AskPause       Kind = "pause"       // On
	AskNext        Kind = "next"
)

// Kinds is all of them.
var Kinds = []Kind{AskCatalog, AskEntry, AskChoose, AskEdit, AskRetract, AskReply, AskInterpreter, AskPause, AskNext}

const (
	// mostRequests may wait for the recogniser. Those beyond get no response.
	mostRequests = 32
	// patience is how long a request waits for its response.
	patience = 2 * time.Second
)

// Request is a touch that the display passes on, or a question about the phrasebook.
type Request struct {
	Kind   Kind   `json:"-"`
	Txn    string `json:"txn"`
	Visit  string `json:"visit,omitempty"` // if given, the request is refused in any other
	Entry  string `json:"entry,omitempty"`
	ID     string `json:"id,omitempty"`
	Action string `json:"action,omitempty"`
	Line   string `json:"line,omitempty"`
	Index  int    `json:"index,omitempty"`
	Text   string `json:"text,omitempty"`
	On     bool   `json:"on,omitempty"`
}

// Response answers the request with the same Txn.
type Response struct {
	Txn   string `json:"txn"`
	Error string `json:"error,omitempty"`

	Catalog   *Catalog    `json:"catalog,omitempty"`
	Guide     body.Motion `json:"guide,omitempty"`
	Recording []byte      `json:"recording,omitempty"`
	Text      string      `json:"text,omitempty"`  // of a reply,
	Entry     string      `json:"entry,omitempty"` // and the entry whose guide signs it
}

// Catalog is what a counter understands.
type Catalog struct {
	Hash     string  `json:"hash"`
	Language string  `json:"language"`
	Entries  []Entry `json:"entries"`
}

// Entry is an entry of the phrasebook, and whether it has a guide and a recording.
type Entry struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Text      string `json:"text"`
	English   string `json:"english,omitempty"`
	Speech    string `json:"speech,omitempty"`
	Guide     bool   `json:"guide,omitempty"`
	Recording bool   `json:"recording,omitempty"`
}

func (c *Counter) listen() {
	for _, kind := range Kinds {
		on(c.client, topicRequest+string(kind), func(r Request) {
			r.Kind = kind
			select {
			case c.requests <- r:
			default:
			}
		})
	}
}

// Requests gives each request, to be answered by Respond.
func (c *Counter) Requests() <-chan Request { return c.requests }

// Respond answers a request, with an error if there is one.
func (c *Counter) Respond(r Request, response Response, err error) {
	if response.Txn = r.Txn; err != nil {
		response.Error = err.Error()
	}
	c.client.send(topicResponse+string(r.Kind), response)
}

func (d *Display) listen() {
	for _, kind := range Kinds {
		on(d.client, topicResponse+string(kind), func(r Response) {
			if kind == AskReply && r.Error == "" { // whoever asked
				d.screen.ShowReply(r)
			}
			d.mu.Lock()
			defer d.mu.Unlock()
			select {
			case d.asked[r.Txn] <- r:
			default:
			}
		})
	}
}

// ErrSilent is for a request that got no response.
var ErrSilent = errors.New("the counter does not answer")

// Ask sends a request, once, and waits for its response.
func (d *Display) Ask(ctx context.Context, r Request) (Response, error) {
	if !d.Connected() {
		return Response{}, ErrSilent
	}
	r.Txn = rand.Text()
	answer := make(chan Response, 1)
	d.mu.Lock()
	d.asked[r.Txn] = answer
	d.mu.Unlock()
	defer func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.asked, r.Txn)
	}()
	d.client.send(topicRequest+string(r.Kind), r)
	select {
	case response := <-answer:
		if response.Error != "" {
			return response, errors.New(response.Error)
		}
		return response, nil
	case <-time.After(patience):
		return Response{}, ErrSilent
	case <-ctx.Done():
		return Response{}, ctx.Err()
	}
}
