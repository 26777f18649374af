package link

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
)

// These requests are questions about the phrasebook, with the fields that each reads. The others are touches.
const (
	AskCatalog conversation.Kind = "catalog"
	AskEntry   conversation.Kind = "entry" // Entry
	AskFilm    conversation.Kind = "film"  // Text, and the Index of a frame
)

// kinds is all of them. Each is the last level of a topic.
var kinds = []conversation.Kind{
	AskCatalog, AskEntry, AskFilm, conversation.Choose, conversation.Edit, conversation.Retract, conversation.Reply,
	conversation.Seen, conversation.Interpreter, conversation.Pause, conversation.Give, conversation.Next,
}

const (
	// mostRequests may wait for the recogniser. Those beyond get no response.
	mostRequests = 32
	// patience is how long a request waits for its response.
	patience = 2 * time.Second
)

// Request is a touch that the display passes on, or a question about the phrasebook.
type Request = conversation.Touch

// Response answers the request with the same Txn.
type Response struct {
	Txn   string `json:"txn"`
	Error string `json:"error,omitempty"`

	Catalog   *conversation.Catalog `json:"catalog,omitempty"`
	Guide     body.Motion           `json:"guide,omitempty"`
	Recording []byte                `json:"recording,omitempty"`
	Frames    phrasebook.Film       `json:"frames,omitempty"` // some of a film's
	Total     int                   `json:"total,omitempty"`  // and how many it has

	Visit             string `json:"visit,omitempty"` // that a touch fell in
	conversation.Turn        // a reply, or the id of one that was seen
}

// PieceOfFilm returns as many frames, from one on, as fit well within the 1 MB that NATS carries by default.
func PieceOfFilm(film phrasebook.Film, from int) Response {
	const most = 400 << 10
	response := Response{Total: len(film)}
	size := 0
	for _, frame := range film[from:] {
		size += len(frame)
		if size > most {
			break
		}
		response.Frames = append(response.Frames, frame)
	}
	return response
}

func (c *Counter) listen() {
	for _, kind := range kinds {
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
	for _, kind := range kinds {
		on(d.client, topicResponse+string(kind), func(r Response) {
			if (kind == conversation.Reply || kind == conversation.Seen) && r.Error == "" { // whoever asked
				r.ID = cmp.Or(r.ID, r.Txn, rand.Text())
				d.screen.ShowEcho(conversation.Echoed{Kind: kind, Visit: r.Visit, Turn: r.Turn})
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

// Ask sends a request, once, and waits for its response.
func (d *Display) Ask(ctx context.Context, r Request) (Response, error) {
	if !d.Connected() {
		return Response{}, conversation.ErrNoAnswer
	}
	r.Txn = cmp.Or(r.Txn, rand.Text())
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
		return Response{}, conversation.ErrNoAnswer
	case <-ctx.Done():
		return Response{}, ctx.Err()
	}
}
