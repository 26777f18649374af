// Package store is what hubs keep and share, in SQLite or in MySQL or MariaDB. Every query is
// written once, in the SQL that they have in common.
package store

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bayan/internal/problem"

	"github.com/go-sql-driver/mysql"
	_ "modernc.org/sqlite"
)

// Errors that are the caller's doing.
var (
	ErrMissing = problem.New("there is none of that name")
	ErrTaken   = problem.New("that name is taken")
)

//go:embed migrations
var migrations embed.FS

// Store is a database, or a transaction in one.
type Store struct {
	db    *sql.DB
	mysql bool
	q     interface {
		ExecContext(context.Context, string, ...any) (sql.Result, error)
		QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	}
}

// Open opens a mysql:// address or an SQLite file, and brings its tables up to date.
func Open(ctx context.Context, address string) (*Store, error) {
	open, isMySQL := openSQLite, strings.HasPrefix(address, "mysql://")
	if isMySQL {
		open = openMySQL
	}
	db, err := open(address)
	if err != nil {
		return nil, fmt.Errorf("the database: %w", err)
	}
	db.SetMaxOpenConns(16)
	db.SetMaxIdleConns(16)
	s := &Store{db: db, mysql: isMySQL, q: db}
	if err := s.migrate(ctx); err != nil {
		s.Close()
		return nil, fmt.Errorf("the database: %w", err)
	}
	return s, nil
}

func openSQLite(path string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// It is made here, since SQLite would let everybody read it. Closing a file that SQLite has
	// open would drop its locks, so one that exists is left alone.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	const options = "_txlock=immediate&_pragma=busy_timeout(20000)&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=secure_delete(on)"
	return sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String())
}

func openMySQL(address string) (*sql.DB, error) {
	u, err := url.Parse(address)
	if err != nil || len(u.Path) < 2 { // the parser's error would show the password
		return nil, errors.New("its address must be like mysql://user:password@host:3306/name")
	}
	c := mysql.NewConfig()
	c.Net, c.Addr, c.DBName, c.User = "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "3306")), u.Path[1:], u.User.Username()
	c.Passwd, _ = u.User.Password()
	c.ClientFoundRows, c.Timeout = true, 5*time.Second // SQLite, too, counts a row that an update leaves as it was
	c.MultiStatements = true                           // A migration is several.
	local := u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
	if ca := u.Query().Get("ca"); ca != "" || !local {
		c.TLS, err = trust(u.Hostname(), ca)
		if err != nil {
			return nil, err
		}
	}
	connector, err := mysql.NewConnector(c)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// trust returns the TLS settings for a server, whose authority is in a PEM file or else is one of the system's.
func trust(host, authority string) (*tls.Config, error) {
	secure := &tls.Config{ServerName: host}
	if authority == "" {
		return secure, nil
	}
	file, err := os.ReadFile(authority)
	if err != nil {
		return nil, err
	}
	secure.RootCAs = x509.NewCertPool()
	if !secure.RootCAs.AppendCertsFromPEM(file) {
		return nil, fmt.Errorf("%s holds no certificate", authority)
	}
	return secure, nil
}

// Close ends the connections.
func (s *Store) Close() { _ = s.db.Close() }

func (s *Store) migrate(ctx context.Context) error {
	if err := s.exec(ctx, `CREATE TABLE IF NOT EXISTS migrations (version INTEGER NOT NULL PRIMARY KEY)`); err != nil {
		return err
	}
	version, err := one(ctx, s, alone[int], `SELECT COALESCE(MAX(version), 0) FROM migrations`)
	if err != nil {
		return err
	}
	files, _ := migrations.ReadDir("migrations") // it is embedded
	if version > len(files) {
		return fmt.Errorf("its tables are of version %d, and this Bayan knows only up to %d", version, len(files))
	}
	for version++; version <= len(files); version++ {
		script, _ := migrations.ReadFile(fmt.Sprintf("migrations/%d.sql", version)) // It is embedded.
		err := s.transact(ctx, nil, func(tx *Store) error {
			if err := tx.exec(ctx, string(script)); err != nil {
				return err
			}
			return tx.exec(ctx, `REPLACE INTO migrations VALUES (?)`, version)
		})
		if err != nil {
			return fmt.Errorf("migration %d: %w", version, err)
		}
	}
	return nil
}

// Trust returns the fleet's public key, which is the first that any hub gave.
func (s *Store) Trust(ctx context.Context, key string) (string, error) {
	if err := s.exec(ctx, `INSERT INTO facts VALUES ('key', ?)`, key); err != nil && !errors.Is(err, ErrTaken) {
		return "", err
	}
	return s.Key(ctx)
}

// Key returns it.
func (s *Store) Key(ctx context.Context) (string, error) {
	return one(ctx, s, alone[string], `SELECT fact FROM facts WHERE name = 'key'`)
}
