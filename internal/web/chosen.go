package web

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"sync"
	"unicode/utf8"

	"bayan/internal/files"
	"bayan/internal/problem"
)

// Chosen is a password that a person has set. Its file holds only a salted hash.
type Chosen struct {
	path string

	mu     sync.Mutex
	stored struct {
		Salt string `json:"salt"`
		Hash []byte `json:"hash"`
	}
	known string // once it has been given, so that a program's every request need not be hashed slowly
}

// OpenChosen reads the file, which need not be there.
func OpenChosen(path string) (*Chosen, error) {
	c := &Chosen{path: path}
	return c, files.ReadJSON(path, &c.stored)
}

func hash(password, salt string) []byte {
	const rounds = 200_000
	key, _ := pbkdf2.Key(sha256.New, password, []byte(salt), rounds, sha256.Size) // The length is valid.
	return key
}

// IsSet reports whether there is one. A nil Chosen has none.
func (c *Chosen) IsSet() bool {
	if c == nil {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.stored.Hash != nil
}

// Is reports whether a password is the one.
func (c *Chosen) Is(password string) bool {
	if !c.IsSet() {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.known == "" && subtle.ConstantTimeCompare(hash(password, c.stored.Salt), c.stored.Hash) == 1 {
		c.known = password
	}
	return c.known != "" && equal(password, c.known)
}

// Set replaces it.
func (c *Chosen) Set(password string) error {
	const shortest = 10
	if utf8.RuneCountInString(password) < shortest {
		return problem.New("the password must have at least %d characters", shortest)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	stored := c.stored
	stored.Salt = rand.Text()
	stored.Hash = hash(password, stored.Salt)
	if err := files.WriteJSON(c.path, stored); err != nil {
		return err
	}
	c.stored, c.known = stored, password
	return nil
}
