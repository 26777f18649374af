package secrets

import (
	"crypto/tls"
	"crypto/x509"
	"os"
	"path/filepath"
	"testing"
	"time"

	"bayan/internal/rig"
)

func TestASecretIsMadeOnceAndIsItsBoxsOwn(t *testing.T) {
	for _, secret := range []func(string) (string, error){Password, Certificate} {
		path := filepath.Join(t.TempDir(), "new", "secret")
		first := rig.Must(secret(path))
		if again, other := rig.Must(secret(path)), rig.Must(secret(path+"2")); again != first || other == first {
			t.Errorf("%s became %s, and another box has %s", first, again, other)
		}
		if mode := rig.Must(os.Stat(path)).Mode(); mode != 0o600 {
			t.Errorf("its mode is %v", mode)
		}
		rig.Check(os.Truncate(path, 0))
		if mended := rig.Must(secret(path)); len(mended) != len(first) {
			t.Errorf("an emptied file gave %q", mended)
		}
	}
}

func TestTheCertificateNeedsNoClock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "identity.pem")
	rig.Must(Certificate(path))
	certificate, roots := rig.Must(tls.LoadX509KeyPair(path, path)).Leaf, x509.NewCertPool()
	roots.AddCert(certificate)
	for _, now := range []time.Time{time.Unix(1, 0), time.Now(), time.Now().AddDate(200, 0, 0)} {
		if _, err := certificate.Verify(x509.VerifyOptions{Roots: roots, DNSName: Host(), CurrentTime: now}); err != nil {
			t.Error(err)
		}
	}
}

func TestAnAuthorityVouchesForThisMachineAndNoOtherSite(t *testing.T) {
	folder := t.TempDir()
	path, authorityPath := filepath.Join(folder, "leaf"), filepath.Join(folder, "authority")
	selfSigned := rig.Must(Certificate(path))
	issued := rig.Must(Issue(path, authorityPath))
	if issued == selfSigned || rig.Must(Issue(path, authorityPath)) != issued {
		t.Error("a certificate must be replaced once, and then kept")
	}
	roots := x509.NewCertPool()
	roots.AddCert(rig.Must(x509.ParseCertificate(rig.Must(AuthorityCertificate(authorityPath)))))
	for _, name := range []string{Host(), "127.0.0.1"} {
		rig.Must(rig.Must(tls.LoadX509KeyPair(path, path)).Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: name}))
	}
	other := &x509.Certificate{DNSNames: []string{"bank.example"}, NotAfter: noExpiry}
	forged := rig.Must(parsePair(rig.Must(sign(other, new(rig.Must(authority(authorityPath)))))))
	if _, err := forged.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: "bank.example"}); err == nil {
		t.Error("the authority can vouch for another site")
	}
}
