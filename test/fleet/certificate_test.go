package fleet

import (
	"path/filepath"
	"testing"
)

// certificate is the paths of a server's PEM files, and that of the authority which vouches for it.
type certificate struct{ file, key, authority string }

// issue makes a new authority, and its certificate for loopback. The nodes of a cluster also show it as clients.
func issue(t *testing.T) certificate {
	folder := t.TempDir()
	c := certificate{filepath.Join(folder, "server.pem"), filepath.Join(folder, "server.key"), filepath.Join(folder, "ca.pem")}
	authorityKey := filepath.Join(folder, "ca.key")
	request := func(args ...string) {
		run(t, "openssl", append([]string{"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc"}, args...)...)
	}
	request("-subj", "/CN=authority", "-out", c.authority, "-keyout", authorityKey)
	request("-subj", "/CN=server", "-out", c.file, "-keyout", c.key, "-CA", c.authority, "-CAkey", authorityKey,
		"-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:false", "-addext", "extendedKeyUsage=serverAuth,clientAuth")
	return c
}
