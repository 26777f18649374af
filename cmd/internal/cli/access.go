package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"

	"bayan/device/system/secrets"
	"bayan/device/system/systemd"
	"bayan/internal/config"
	"bayan/internal/files"
	"bayan/internal/web"
)

// Sheet gathers the secrets that a program has made, for the installer to read in one file.
type Sheet struct {
	Folder string
	Role   string // which starts its files' names, since the two programs may share a folder
	// Authority, if set, is the file of an authority that signs a certificate which is "auto".
	Authority string
	text      strings.Builder
}

func (s *Sheet) file(name string) string { return filepath.Join(s.Folder, s.Role+"-"+name) }

// Add appends a section.
func (s *Sheet) Add(title, body string) { fmt.Fprintf(&s.text, "# %s\n%s\n", title, body) }

// Pages makes whichever of a page's certificate and passwords are set to "auto".
func (s *Sheet) Pages(title, address string, pages web.Settings) (_ web.Settings, err error) {
	var made string
	if pages.Certificate == config.Auto {
		var fingerprint string
		pages.Certificate = s.file("certificate.pem")
		pages.Key = pages.Certificate
		if s.Authority == "" {
			fingerprint, err = secrets.Certificate(pages.Certificate)
		} else {
			fingerprint, err = secrets.Issue(pages.Certificate, s.Authority)
		}
		_, port, _ := net.SplitHostPort(address)
		made = fmt.Sprintf("address: https://%s:%s/\nSHA-256 of the certificate, which a browser will warn of: %s\n", secrets.Host(), port, fingerprint)
	}
	generate := func(password *string, name, label string) {
		if *password == config.Auto {
			var failure error
			*password, failure = secrets.Password(s.file(name + ".password"))
			made, err = made+label+": "+*password+"\n", errors.Join(err, failure)
		}
	}
	generate(&pages.Password, "pages", "password, with any user name")
	generate(&pages.MonitorPassword, "monitor", "password for /health and /metrics only")
	if made != "" {
		s.Add(title, made)
	}
	return pages, err
}

// Save writes the sheet, if there is anything to tell. Visitors can be served without it, so a
// failure is only logged.
func (s *Sheet) Save() {
	path := s.file("access.txt")
	if s.text.Len() == 0 {
		_ = os.Remove(path) // an outdated one, if any
	} else if err := files.Write(path, []byte(s.text.String())); err != nil {
		slog.Error("the access sheet cannot be written", "cause", err)
	} else {
		slog.Info("this box's passwords are in " + path)
	}
}

// StandsBy reports whether the board's role leaves a program with nothing to do, and then tells
// systemd that it has started, so that its end is no failure.
func StandsBy(settings config.Config, role string) bool {
	if settings.Role == "both" || settings.Role == role {
		return false
	}
	slog.Info("this program has nothing to do here", "role", settings.Role)
	systemd.Ready()
	return true
}
