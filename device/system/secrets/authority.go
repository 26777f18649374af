package secrets

import (
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"bayan/internal/files"
)

// privateRanges are the only addresses that an authority may vouch for.
func privateRanges() (ranges []*net.IPNet) {
	for _, text := range []string{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8"} {
		_, network, _ := net.ParseCIDR(text) // They are valid.
		ranges = append(ranges, network)
	}
	return ranges
}

func ownNames() []string {
	host, _ := os.Hostname() // It cannot fail on Linux.
	return slices.Compact([]string{"localhost", strings.ToLower(host), strings.ToLower(Host())})
}

func ownAddresses() (own []net.IP) {
	addresses, _ := net.InterfaceAddrs() // With none, the names remain.
	for _, address := range addresses {
		network, ok := address.(*net.IPNet)
		if ok && slices.ContainsFunc(privateRanges(), func(r *net.IPNet) bool { return r.Contains(network.IP) }) {
			own = append(own, network.IP)
		}
	}
	return own
}

func parsePair(file []byte) (tls.Certificate, error) { return tls.X509KeyPair(file, file) }

// authority returns the one in a file, which it first makes if need be. It can vouch only for this machine's
// names and for private addresses, so a phone that installs it trusts it for nothing else.
func authority(path string) (tls.Certificate, error) {
	sound := func(file []byte) bool {
		_, err := parsePair(file)
		return err == nil
	}
	file, err := keep(path, sound, func() ([]byte, error) {
		return sign(&x509.Certificate{
			Subject: pkix.Name{CommonName: "Bayan hub on " + Host()}, NotBefore: time.Unix(0, 0), NotAfter: noExpiry,
			IsCA: true, BasicConstraintsValid: true, MaxPathLenZero: true, KeyUsage: x509.KeyUsageCertSign,
			PermittedDNSDomainsCritical: true, PermittedDNSDomains: ownNames(), PermittedIPRanges: privateRanges(),
		}, nil)
	})
	if err != nil {
		return tls.Certificate{}, err
	}
	return parsePair(file)
}

// AuthorityCertificate returns the public part of the authority in a file, as DER.
func AuthorityCertificate(path string) ([]byte, error) {
	pair, err := authority(path)
	if err != nil {
		return nil, err
	}
	return pair.Leaf.Raw, nil
}

// Issue keeps a PEM file of a key and a certificate from an authority, and returns the fingerprint. It makes
// another when that has under half its life left, or this machine has a new address.
func Issue(path, authorityPath string) (fingerprint string, err error) {
	const life = 800 * 24 * time.Hour // Apple's systems refuse one of over 825 days.
	issuer, err := authority(authorityPath)
	if err != nil {
		return "", err
	}
	file, _ := os.ReadFile(path) // One that is missing or damaged is made afresh.
	pair, err := parsePair(file)
	lacks := func(address net.IP) bool { return !slices.ContainsFunc(pair.Leaf.IPAddresses, address.Equal) }
	if err == nil && pair.Leaf.CheckSignatureFrom(issuer.Leaf) == nil &&
		time.Until(pair.Leaf.NotAfter) > life/2 && !slices.ContainsFunc(ownAddresses(), lacks) {
		return Fingerprint(pair.Leaf), nil
	}
	begins := time.Now().AddDate(0, 0, -1)
	file, err = sign(&x509.Certificate{
		Subject: pkix.Name{CommonName: Host()}, DNSNames: issuer.Leaf.PermittedDNSDomains, IPAddresses: ownAddresses(),
		NotBefore: begins, NotAfter: begins.Add(life),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}, &issuer)
	if err == nil {
		pair, err = parsePair(file)
	}
	if err != nil {
		return "", err
	}
	return Fingerprint(pair.Leaf), files.Write(path, file)
}
