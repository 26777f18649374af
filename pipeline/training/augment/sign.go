// Package augment makes the samples that an encoder learns from: takes as other signers might make
// them, forgeries that differ from a real sign in one respect, and invented signs.
package augment

import (
	"bayan/models/body"
)

// Sign makes another take of one sign each time that it is called. The take is right-handed, and
// the caller may change it.
type Sign func(d Dice) body.Motion

// Invent returns a new sign, and one that differs from it in one respect.
func Invent(d Dice) (sign, neighbour Sign) {
	s := anyDesign(d)
	return s.perform, s.neighbour(d).perform
}
