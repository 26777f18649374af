package web

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"bayan/internal/rig"
)

var hello = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "hello") })

func TestOtherSitesAreRefused(t *testing.T) {
	for _, c := range []struct {
		host, origin, site string
		want               int
	}{
		{"127.0.0.1:8080", "", "", 200}, {"localhost:8080", "http://localhost:8080", "same-origin", 200}, {"[::1]:8080", "", "none", 200},
		{"other.example:8080", "", "", 403}, {"127.0.0.1:8080", "http://other.example", "", 403}, {"127.0.0.1:8080", "null", "", 403},
		{"127.0.0.1:8080", "", "cross-site", 403}, {"127.0.0.1:8080", "", "same-site", 403},
	} {
		request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+c.host+"/", nil), httptest.NewRecorder()
		request.Header.Set("Origin", c.origin)
		request.Header.Set("Sec-Fetch-Site", c.site)
		if (Settings{}).Guard(hello).ServeHTTP(response, request); response.Code != c.want {
			t.Errorf("%+v got %d", c, response.Code)
		}
	}
}

func TestAPasswordOverTLS(t *testing.T) {
	donor := httptest.NewTLSServer(nil) // of a certificate, and of a client that trusts it
	defer donor.Close()
	write := func(kind string, data []byte) string {
		return rig.Write(t.TempDir()+"/pem", pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
	}
	s := Settings{
		Certificate: write("CERTIFICATE", donor.Certificate().Raw), Password: "كلمة سر طويلة",
		Key: write("PRIVATE KEY", rig.Must(x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey))),
	}
	listener := rig.Must(s.Listen(t.Context(), "127.0.0.1:0"))
	go func() { rig.Check(s.Serve(t.Context(), listener, hello)) }()
	expect := func(password string, want int) {
		t.Helper()
		request := rig.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+listener.Addr().String(), nil))
		request.SetBasicAuth("anyone", password)
		response, err := donor.Client().Do(request)
		rig.Check(err)
		defer response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%q got %d, not %d", password, response.StatusCode, want)
		}
	}
	expect(s.Password, http.StatusOK)
	for range mostGuesses {
		expect("a guess", http.StatusUnauthorized)
	}
	expect(s.Password, http.StatusTooManyRequests)
}
