package link

import (
	"encoding/json"
	"errors"
	"fmt"
)

// encode returns a message's JSON, with the version as its first field.
func encode(message any) ([]byte, error) {
	fields, err := json.Marshal(message)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, `{"v":%d,%s`, version, fields[1:]), nil
}

// short refuses a list that would take far more memory than its payload did.
type short struct{}

func (short) UnmarshalJSON(list []byte) error {
	var items []skipped
	if err := json.Unmarshal(list, &items); err != nil || len(items) > maxItems {
		return errors.New("too long")
	}
	return nil
}

// skipped takes any item of a list, and no memory.
type skipped struct{}

func (skipped) UnmarshalJSON([]byte) error { return nil }

func decode[T any](payload []byte) (message T, err error) {
	limit := maxPayload
	if _, ok := any(message).(Response); ok {
		limit = maxResponse
	}
	if len(payload) > limit {
		return message, fmt.Errorf("it is over %d KB", limit>>10)
	}
	var header struct {
		V              int
		Guide          short
		Frames, Values short
		Catalog        struct{ Entries, Replies short }
	}
	// The parser's own words could quote a sentence, and errors go to the log.
	if json.Unmarshal(payload, &header) != nil || json.Unmarshal(payload, &message) != nil {
		return message, errors.New("it is not the JSON that this topic carries")
	}
	if header.V != version {
		return message, fmt.Errorf("it is of version %d, not %d", header.V, version)
	}
	return message, nil
}
