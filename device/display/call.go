package display

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"rsc.io/qr"

	"bayan/device/display/webhook"
	"bayan/pipeline/conversation"
)

// Interpreter says whom a call reaches, beside staff.
type Interpreter struct {
	Webhook string
	Video   string  // the address of a video interpreter, for the visitor's own phone
	Wait    float64 // the seconds after which nobody has answered
}

const closed = "closed"

var callTexts = map[string]string{
	conversation.Asked:      "زائر يطلب مترجم لغة إشارة · A visitor asks for a sign language interpreter",
	conversation.Coming:     "المترجم في الطريق · An interpreter is on the way",
	conversation.Unanswered: "لم يُجب أحد طلب المترجم بعد · Nobody has answered the call for an interpreter",
	closed:                  "انتهى طلب المترجم · The call for an interpreter is over",
}

// announceCalls posts each change in a counter's call to the webhook. A later change takes the place of one
// that has not got through.
func (d *Display) announceCalls(c *counter) {
	var told conversation.Call
	giveUp := func() {}
	defer func() { giveUp() }()
	for d.ctx.Err() == nil {
		d.sleep(time.Second / 4)
		now := conversation.Call{ID: told.ID, State: closed}
		c.with(func(desk *conversation.Desk) {
			if call := desk.Call(); call != nil {
				now.ID, now.State = call.ID, call.State
			}
		})
		// A phone's screen leaves this to a display unit, if there is one.
		if now == told || now.ID == "" || c.link.Outranked() {
			continue
		}
		told = now
		giveUp()
		ctx, cancel := context.WithCancel(d.ctx)
		giveUp = cancel
		d.tasks.Go(func() { d.announce(ctx, c, now) })
	}
}

func (d *Display) announce(ctx context.Context, c *counter, call conversation.Call) {
	message := webhook.Message{Event: call.State, Call: call.ID, Counter: c.name, Text: c.name + ": " + callTexts[call.State]}
	logged := false
	webhook.Deliver(ctx, d.Interpreter.Webhook, message, func(err error) {
		if err != nil && !logged {
			logged = true
			slog.Warn("a call for an interpreter has not reached the webhook, and will be sent again", "cause", err)
		}
		c.step(conversation.Notified{Call: call.ID, OK: err == nil})
	})
}

// videoCode serves the video interpreter's address as a QR code.
func (d *Display) videoCode(w http.ResponseWriter, r *http.Request) {
	code, err := qr.Encode(d.Interpreter.Video, qr.L)
	if err != nil || d.Interpreter.Video == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(code.PNG()) // The page may have gone.
}
