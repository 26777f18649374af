package vision

import (
	"bayan/models/body"
	"bayan/models/tflite"
)

// twin is a second hand network, with a goroutine of its own.
type twin struct {
	net         *tflite.Net
	asked, done chan struct{}

	picture Picture
	region  body.Region
	hand    Hand
	err     error
}

func newTwin(file []byte) (*twin, error) {
	net, err := load(file)
	if err != nil {
		return nil, err
	}
	t := &twin{net: net, asked: make(chan struct{}, 1), done: make(chan struct{}, 1)}
	go func() {
		for range t.asked {
			t.hand, t.err = findHand(t.net, t.picture, t.region)
			t.done <- struct{}{}
		}
	}()
	return t, nil
}

func (t *twin) start(picture Picture, region body.Region) {
	t.picture, t.region = picture, region
	t.asked <- struct{}{}
}

func (t *twin) wait() (Hand, error) {
	<-t.done
	return t.hand, t.err
}

func (t *twin) close() {
	if t != nil {
		close(t.asked)
		t.net.Close()
	}
}
