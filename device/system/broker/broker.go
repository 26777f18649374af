// Package broker prepares the Mosquitto that a display unit hosts for the counters that are paired
// with it: TLS only, a password for each counter, and each counter kept to its own topics.
package broker

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bayan/device/link"
	"bayan/device/system/secrets"
	"bayan/internal/files"
)

// Mosquitto runs in the folder, so the paths are relative. The largest packet is a catalog.
const settings = `listener %d
certfile identity.pem
keyfile identity.pem
tls_version tlsv1.3
allow_anonymous false
password_file passwords
acl_file acl
persistence false
max_connections 512
max_packet_size 34000000
max_queued_bytes 34000000
set_tcp_nodelay true
log_timestamp false
`

// Prepare writes a folder's mosquitto.conf, and returns how to connect from this board as each
// counter. A counter that is no longer named loses its password for good. With none, there is
// no mosquitto.conf.
func Prepare(folder string, port int, prefix string, counters []string) (logins []link.Settings, err error) {
	secret := func(counter string) string {
		return filepath.Join(folder, fmt.Sprintf("%x.password", sha256.Sum256([]byte(counter))))
	}
	old, _ := os.ReadDir(folder) // which may not be there yet
	for _, file := range old {
		path := filepath.Join(folder, file.Name())
		if filepath.Ext(path) == ".password" && !slices.ContainsFunc(counters, func(c string) bool { return secret(c) == path }) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	if len(counters) == 0 {
		return nil, errors.Join(err, os.RemoveAll(filepath.Join(folder, "mosquitto.conf")))
	}

	fingerprint, failure := secrets.Certificate(filepath.Join(folder, "identity.pem"))
	err = errors.Join(err, failure)
	var passwords, acl []byte
	for _, counter := range counters {
		// A name may hold a colon or a space, which Mosquitto's files would misread in a user name.
		login := link.Settings{Broker: fmt.Sprintf("ssl://127.0.0.1:%d", port), Prefix: prefix, Username: url.QueryEscape(counter), Fingerprint: fingerprint}
		login.Password, failure = secrets.Password(secret(counter))
		logins, err = append(logins, login), errors.Join(err, failure)
		passwords = fmt.Appendf(passwords, "%s:%s\n", login.Username, hash(login))
		acl = fmt.Appendf(acl, "user %s\ntopic readwrite %s/%s/#\n", login.Username, prefix, counter)
	}
	if err != nil {
		return nil, err
	}
	return logins, errors.Join(
		files.Write(filepath.Join(folder, "passwords"), passwords), files.Write(filepath.Join(folder, "acl"), acl),
		files.Write(filepath.Join(folder, "mosquitto.conf"), fmt.Appendf(nil, settings, port)))
}

// hash is in the form that mosquitto_passwd writes. The passwords are random, so the salt need not
// be, and the file stays the same from one start to the next.
func hash(login link.Settings) string {
	const rounds = 101
	salt := sha256.Sum256([]byte(login.Fingerprint + login.Username))
	key, _ := pbkdf2.Key(sha512.New, login.Password, salt[:12], rounds, sha512.Size) // the sizes are valid
	return fmt.Sprintf("$7$%d$%s$%s", rounds, base64.StdEncoding.EncodeToString(salt[:12]), base64.StdEncoding.EncodeToString(key))
}

// Invitation is the settings that pair a counter on another board, as TOML.
func Invitation(counter string, login link.Settings) string {
	return fmt.Sprintf("role = \"counter\"\ncounter = %q\n[mqtt]\nbroker = %q\nprefix = %q\nusername = %q\npassword = %q\nfingerprint = %q\n",
		counter, strings.Replace(login.Broker, "127.0.0.1", secrets.Host(), 1), login.Prefix, login.Username, login.Password, login.Fingerprint)
}
