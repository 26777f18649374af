package cameras

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/bluenviron/gortsplib/v5"
	"github.com/bluenviron/gortsplib/v5/pkg/base"
	"github.com/bluenviron/gortsplib/v5/pkg/liberrors"

	"bayan/pipeline/video"
)

const probeWait = 4 * time.Second

// Schemes gives the usual port of each that a stream may have.
var Schemes = map[string]string{"rtsp": "554", "rtsps": "322", "http": "80", "https": "443"}

// Probe tries a stream from this hub, and returns the name of what is wrong with it, or nothing.
func Probe(ctx context.Context, address string) (cause string) {
	u, err := url.Parse(address)
	if err != nil {
		return "not-video"
	}
	dialer := net.Dialer{Timeout: probeWait}
	connection, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), Schemes[u.Scheme])))
	if _, unknown := errors.AsType[*net.DNSError](err); unknown {
		return "no-such-host"
	}
	if errors.Is(err, syscall.ECONNREFUSED) {
		return "port-closed"
	}
	if err != nil {
		return "unreachable"
	}
	_ = connection.Close() // Nothing was sent.
	if givesAPicture(address) {
		return ""
	}
	switch statusOf(ctx, u) { // FFmpeg does not say why it failed, so the server is asked directly.
	case http.StatusUnauthorized, http.StatusForbidden:
		return "password"
	case http.StatusNotFound, http.StatusBadRequest:
		return "no-such-stream"
	}
	return "not-video"
}

func givesAPicture(address string) bool {
	stream, err := video.OpenStream(address, video.View{})
	if err != nil {
		return false
	}
	defer stream.Close()
	frame := video.NewFrame()
	defer frame.Close()
	_, err = stream.Next()
	return err == nil && stream.Read(frame) == nil
}

// statusOf returns the one with which a server answers for a stream, or zero. RTSP has HTTP's numbers.
func statusOf(ctx context.Context, u *url.URL) int {
	anyCertificate := &tls.Config{InsecureSkipVerify: true} // FFmpeg, which reads the stream, checks none either.
	if strings.HasPrefix(u.Scheme, "rtsp") {
		client := gortsplib.Client{Scheme: u.Scheme, Host: u.Host, ReadTimeout: probeWait, TLSConfig: anyCertificate}
		if client.Start() != nil {
			return 0
		}
		defer client.Close()
		_, _, err := client.Describe((*base.URL)(u))
		refusal, _ := errors.AsType[liberrors.ErrClientBadStatusCode](err)
		return int(refusal.Code)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return 0
	}
	client := http.Client{Timeout: probeWait, Transport: &http.Transport{TLSClientConfig: anyCertificate, DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}
