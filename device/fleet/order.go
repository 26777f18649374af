// Package fleet is a counter's part in a fleet: it takes up the phrasebooks that the hubs sign,
// and shares the takes that signers agreed to. docs/fleet.md follows a rollout through.
package fleet

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

// MaxRelease is the largest phrasebook that is rolled out, in bytes.
const MaxRelease = 64 << 20

// signed is all of an order, so that it cannot be turned on another group or used to go back.
func signed(o link.Order) []byte {
	return fmt.Appendf(nil, "bayan order 1\n%q\n%d\n%q\n%d\n", o.Group, o.Serial, o.Phrasebook, o.Size)
}

// Sign returns an order with its signature.
func Sign(key ed25519.PrivateKey, o link.Order) link.Order {
	o.Signature = ed25519.Sign(key, signed(o))
	return o
}

// PublicKey returns the text by which counters know a signing key.
func PublicKey(key ed25519.PrivateKey) string {
	return base64.StdEncoding.EncodeToString(key.Public().(ed25519.PublicKey))
}

// Verify says why an order is not from the holder of a public key, if it is not.
func Verify(key string, o link.Order) error {
	public, _ := base64.StdEncoding.DecodeString(key) // a bad one has the wrong length, or matches nothing
	switch {
	case len(o.Signature) == 0:
		return errors.New("it is not signed")
	case len(public) != ed25519.PublicKeySize || !ed25519.Verify(public, signed(o), o.Signature):
		return errors.New("its signature is not that of fleet.key")
	case o.Size <= 0 || o.Size > MaxRelease:
		return fmt.Errorf("it is empty, or over %d MB", MaxRelease>>20)
	}
	return nil
}

// Open reads the file that a verified order names, and no other.
func Open(o link.Order, file []byte) (*phrasebook.Book, error) {
	if fmt.Sprintf("%x", sha256.Sum256(file)) != o.Phrasebook {
		return nil, errors.New("it has been altered since it was signed")
	}
	return site.Decode(file)
}
