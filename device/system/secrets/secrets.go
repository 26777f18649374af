// Package secrets makes a box's secrets on the box, once, and keeps them in files that only its
// user can read.
package secrets

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"bayan/internal/files"
)

// Host is the name by which multicast DNS finds this box.
func Host() string {
	name, _ := os.Hostname() // which cannot fail on Linux
	name, _, _ = strings.Cut(name, ".")
	return name + ".local"
}

// Password returns the password in a file, which it first makes if need be: 100 bits, in groups
// that can be typed.
func Password(path string) (string, error) {
	file, err := keep(path, regexp.MustCompile(`^[A-Z2-7-]{23}$`).Match, func() ([]byte, error) {
		t := rand.Text()
		return fmt.Appendf(nil, "%s-%s-%s-%s", t[:5], t[5:10], t[10:15], t[15:20]), nil
	})
	return string(file), err
}

// Certificate makes, if need be, a PEM file of a key and its own certificate, and returns the
// fingerprint. The certificate holds whatever a clock says.
func Certificate(path string) (fingerprint string, err error) {
	_, err = keep(path, func(file []byte) bool {
		pair, err := tls.X509KeyPair(file, file)
		if err == nil {
			fingerprint = Fingerprint(pair.Leaf)
		}
		return err == nil
	}, certificate)
	return fingerprint, err
}

// SigningKey returns the key whose seed is in a file, which it first makes if need be. A damaged
// one is not replaced, since every counter of a fleet trusts it.
func SigningKey(path string) (ed25519.PrivateKey, error) {
	file, err := keep(path, func([]byte) bool { return true }, func() ([]byte, error) {
		_, key, err := ed25519.GenerateKey(nil)
		return fmt.Appendf(nil, "%x\n", key.Seed()), err
	})
	if err != nil {
		return nil, err
	}
	seed, err := hex.DecodeString(string(bytes.TrimSpace(file)))
	if err != nil || len(seed) != ed25519.SeedSize {
		return nil, fmt.Errorf("%s is damaged: restore it from its copy", path)
	}
	return ed25519.NewKeyFromSeed(seed), nil
}

// Fingerprint is a certificate's SHA-256, as a browser shows it.
func Fingerprint(c *x509.Certificate) string { return fmt.Sprintf("%x", sha256.Sum256(c.Raw)) }

func certificate() ([]byte, error) {
	return sign(&x509.Certificate{
		Subject:  pkix.Name{CommonName: Host()},
		DNSNames: []string{Host(), "localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Unix(0, 0), NotAfter: noExpiry,
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}, nil)
}

// noExpiry is the date that RFC 5280 gives that meaning.
var noExpiry = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)

// sign returns a PEM file of a new certificate, that of its issuer and its key. With no issuer it signs itself.
func sign(template *x509.Certificate, issuer *tls.Certificate) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	parent, signer, chain := template, crypto.PrivateKey(key), []byte(nil)
	if issuer != nil {
		parent, signer, chain = issuer.Leaf, issuer.PrivateKey, encodePEM("CERTIFICATE", issuer.Leaf.Raw)
	}
	public, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), signer)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	return slices.Concat(encodePEM("CERTIFICATE", public), chain, encodePEM("PRIVATE KEY", private)), err
}

func encodePEM(kind string, content []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content})
}

// keep returns a file's secret. A damaged one is replaced, since nobody on site could delete it.
func keep(path string, sound func([]byte) bool, generate func() ([]byte, error)) ([]byte, error) {
	secret, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil || sound(secret):
		return secret, err
	default:
		slog.Error("a damaged secret is replaced: see the new access sheet", "file", path)
	}
	if secret, err = generate(); err == nil {
		err = files.Write(path, secret)
	}
	if err != nil {
		return nil, err
	}
	return keep(path, sound, generate)
}
