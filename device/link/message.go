// Package link is the MQTT conversation between a counter's recogniser and its display:
// docs/mqtt.md gives the topics and the reasons for them.
package link

import (
	"math"
	"time"

	"bayan/models/body"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
)

const (
	version = 1
	// maxPayload is well above the longest line that a visitor can make, and maxResponse the longest catalog.
	maxPayload, maxResponse = 256 << 10, 32 << 20
	maxID                   = 64
	// maxItems is twice the entries of the largest catalog, and more postures than any guide has.
	maxItems = 10_000

	// Lifetime is how long a sentence may still be spoken. After it, the next visitor might hear it.
	Lifetime = 10 * time.Second
	// Heartbeat is how often each side shows that it is alive.
	Heartbeat = time.Second
	// Silence is how long without a heartbeat means that it is not.
	Silence = time.Duration(conversation.Silence * float64(time.Second))
)

// The topics, under <prefix>/<counter>/.
const (
	topicAvailable = "available"
	topicState     = "state"
	topicDisplay   = "display"
	topicSentence  = "sentence"
	topicSpoken    = "spoken"
	topicBody      = "body"
	topicVisit     = "visit"
	topicRequest   = "request/"
	topicResponse  = "response/"
	topicStats     = "stats"
	topicFigures   = "figures"
)

// State is what the recogniser is doing.
type State struct {
	State      sentence.State `json:"state"`
	Reason     string         `json:"reason,omitempty"`
	Hint       Hint           `json:"hint,omitempty"`
	Phrasebook string         `json:"phrasebook"`     // its hash
	Keep       bool           `json:"keep,omitempty"` // sentences stay until they are dismissed
	Zone       [4]float32     `json:"zone,omitzero"`
	// Remote is set for a camera that a hub serves.
	Remote bool   `json:"remote,omitempty"`
	Call   string `json:"call,omitempty"` // "asked" or "coming", while a call for an interpreter is open
}

// Hint says how the signer could be better seen.
type Hint string

// The hints.
const (
	Dark     Hint = "dark"
	StepBack Hint = "back"
	Closer   Hint = "closer"
	HandsOut Hint = "hands"
)

// Beat is the display's clock. Boards have no other that they share.
type Beat struct {
	Boot string `json:"boot"` // a random id of the display's run
	Tick int64  `json:"tick"` // seconds since it began
}

// Sentence is the answer to a segment or a touch, stamped with the display's latest beat.
type Sentence struct {
	conversation.Utterance
	Demo bool `json:"demo"`
	Beat
}

// Spoken is what became of a sentence.
type Spoken struct {
	ID     string `json:"id"`
	OK     bool   `json:"ok"`
	Reason string `json:"reason,omitempty"`
}

// Body is the signer's skeleton: x and y in picture heights, and nothing for what was not found.
type Body struct {
	Aspect  float32         `json:"aspect"`
	Pose    [][2]float32    `json:"pose"`
	Hands   [2][][2]float32 `json:"hands"`
	Caption string          `json:"caption,omitempty"` // what the drawn signer is signing
}

// Stats are the recogniser's rates over the last few seconds, and its counts since it started.
type Stats struct {
	CameraFPS  float64 `json:"camera_fps"`
	TrackedFPS float64 `json:"tracked_fps"`
	FrameMS    float64 `json:"frame_ms"`
	Effort     string  `json:"effort"` // "full", or what a slow or hot board has given up
	Celsius    float64 `json:"celsius,omitempty"`

	Version   string                   `json:"version,omitempty"` // of the program
	Run       string                   `json:"run,omitempty"`     // a random id, with which the counts began
	Outcomes  map[sentence.Outcome]int `json:"outcomes"`
	Unspoken  int                      `json:"unspoken"`             // sure sentences that were not spoken
	NoDisplay bool                     `json:"no_display,omitempty"` // None is heard.
}

// Skeleton returns the message for a body, down to the hips.
func Skeleton(b *body.Body) Body {
	flatten := func(points []body.Point) (flat [][2]float32) {
		round := func(x float32) float32 { return float32(math.Round(float64(x)*1000) / 1000) }
		for _, p := range points {
			flat = append(flat, [2]float32{round(p.X), round(p.Y)})
		}
		return flat
	}
	message := Body{Aspect: b.Aspect}
	if b.Present() {
		message.Pose = flatten(b.Pose[:body.Hip+2])
	}
	for s := range b.Hands {
		if b.Hands[s].Found() {
			message.Hands[s] = flatten(b.Hands[s][:])
		}
	}
	return message
}
