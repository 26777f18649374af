package link

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	shuffle "math/rand/v2"
	"os"
	"strings"
	"time"

	mqtt "github.com/eclipse/paho.mqtt.golang"

	"bayan/device/system/secrets"
)

// Settings say which broker to use. The nodes of a cluster are joined by commas.
type Settings struct {
	Broker, Prefix     string
	Username, Password string
	// CA, a PEM file, stands in for the system's roots. Fingerprint admits one certificate, whatever
	// its names and dates.
	CA, Fingerprint string
	Unencrypted     bool // the site has accepted that
}

func (s Settings) options() *mqtt.ClientOptions {
	const patience = 3 * time.Second
	options, nodes := mqtt.NewClientOptions(), strings.Split(s.Broker, ",")
	for _, i := range shuffle.Perm(len(nodes)) { // so that a fleet spreads over them
		options.AddBroker(strings.TrimSpace(nodes[i]))
	}
	options.SetClientID("bayan" + rand.Text()[:16]).
		SetUsername(s.Username).SetPassword(s.Password).SetProtocolVersion(4).SetTLSConfig(s.trust()).
		SetConnectTimeout(patience).SetWriteTimeout(patience).SetKeepAlive(patience).SetPingTimeout(patience)
	if len(nodes) > 1 {
		// A cluster that has lost a node is slow to answer all who come back at once, and each that
		// gave up would add to its work. A node that is not there is still left quickly.
		options.ConnectTimeout = 5 * patience
	}
	return options
}

func (s Settings) trust() *tls.Config {
	switch {
	case s.Fingerprint != "":
		return &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(c tls.ConnectionState) error {
			if !strings.EqualFold(secrets.Fingerprint(c.PeerCertificates[0]), strings.ReplaceAll(s.Fingerprint, ":", "")) {
				return errors.New("its certificate is not the one of mqtt.fingerprint: pair again if the display unit was replaced")
			}
			return nil
		}}
	case s.CA != "":
		roots := x509.NewCertPool()
		file, _ := os.ReadFile(s.CA) // config has checked it, and without it no broker is trusted
		roots.AppendCertsFromPEM(file)
		return &tls.Config{RootCAs: roots}
	}
	return new(tls.Config)
}

// Probe connects once, and says why it could not.
func (s Settings) Probe() error {
	c := mqtt.NewClient(s.options())
	token := c.Connect()
	token.Wait()
	c.Disconnect(100)
	return explain(token.Error())
}

// explain adds the likely cause to a TLS failure on a board that has no clock.
func explain(err error) error {
	if bad, ok := errors.AsType[x509.CertificateInvalidError](err); ok && bad.Reason == x509.Expired {
		return fmt.Errorf("%w (is this machine's clock right? It says %s)", err, time.Now().Format(time.DateOnly))
	}
	return err
}
