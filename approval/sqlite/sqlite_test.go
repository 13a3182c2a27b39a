package sqlite_test

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/approval/sqlite"
	"github.com/sotto/sotto/approval/storetest"
)

const wal = "?_pragma=journal_mode(WAL)"

var (
	now    = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	lights = approval.Ask{Action: approval.Action{Type: "light.turn_on", Source: approval.UserVoice}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, source string, options ...sqlite.Option) (*sql.DB, *sqlite.Store) {
	db := must(sql.Open("sqlite", source))
	t.Cleanup(func() { db.Close() })
	return db, must(sqlite.New(t.Context(), db, options...))
}

func guardOn(store approval.Store) *approval.Guard {
	return must(approval.New(approval.Config{Store: store, Signer: must(approval.NewHMACSigner(make([]byte, 32)))}))
}

func encrypted(key byte) sqlite.Option {
	aead := must(cipher.NewGCMWithRandomNonce(must(aes.NewCipher(bytes.Repeat([]byte{key}, 32)))))
	return sqlite.WithEncryption(
		func(data, label []byte) ([]byte, error) { return aead.Seal(nil, nil, data, label), nil },
		func(data, label []byte) ([]byte, error) { return aead.Open(nil, nil, data, label) },
	)
}

func TestConformance(t *testing.T) {
	run := func(name, settings string, options ...sqlite.Option) {
		t.Run(name, func(t *testing.T) {
			storetest.Run(t, func(t *testing.T) (a, b approval.Store) {
				source := filepath.Join(t.TempDir(), "db") + settings
				_, a = open(t, source, options...)
				_, b = open(t, source, options...)
				return a, b
			})
		})
	}
	run("default settings", "")
	run("WAL, encrypted", wal, encrypted(1))
}

func TestASpentPermitStaysSpentAfterARestart(t *testing.T) {
	source := filepath.Join(t.TempDir(), "db") + wal
	db, store := open(t, source)
	r := must(guardOn(store).Start(t.Context(), now, lights))
	if err := errors.Join(guardOn(store).Verify(t.Context(), now, r.Permit, r.Action), db.Close()); err != nil {
		t.Fatal(err)
	}
	_, store = open(t, source)
	if err := guardOn(store).Verify(t.Context(), now, r.Permit, r.Action); !errors.Is(err, approval.ErrReplayed) {
		t.Fatal(err)
	}
}

func TestEncryptionHidesThePayee(t *testing.T) {
	for _, options := range [][]sqlite.Option{nil, {encrypted(1)}} {
		path := filepath.Join(t.TempDir(), "db")
		_, store := open(t, path, options...)
		r := must(guardOn(store).Start(t.Context(), now, approval.Ask{Action: approval.Action{Type: "send_money", Counterparty: "Wilhelmina"}}))
		if readable := bytes.Contains(must(os.ReadFile(path)), []byte("Wilhelmina")); readable != (options == nil) {
			t.Errorf("with %d options, readable = %v", len(options), readable)
		}
		_, store = open(t, path, encrypted(2))
		if _, err := guardOn(store).Get(t.Context(), now, r.ID); err == nil || errors.Is(err, approval.ErrNotFound) {
			t.Errorf("another key gave %v", err)
		}
	}
}

func TestSettledRequestsArePrunedAndTheConnectionLeftDurable(t *testing.T) {
	db, store := open(t, filepath.Join(t.TempDir(), "db")+wal)
	db.SetMaxOpenConns(1)
	guard := guardOn(store)
	for minute := range 100 {
		must(guard.Start(t.Context(), now.Add(time.Duration(minute)*time.Minute), lights))
	}
	var rows, synchronous int
	err := db.QueryRow(`SELECT COUNT(*), (SELECT * FROM pragma_synchronous) FROM approval_requests`).Scan(&rows, &synchronous)
	if err != nil || rows > 12 || synchronous != 2 {
		t.Fatalf("%d rows, synchronous=%d, %v", rows, synchronous, err)
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	db, _ := open(t, filepath.Join(t.TempDir(), "db"))
	must(db.Exec(`INSERT INTO approval_migrations VALUES (99)`))
	if _, err := sqlite.New(t.Context(), db); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Fatal(err)
	}
}
