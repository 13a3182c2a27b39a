package app

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/testkit/pgtest"
)

func TestSharedApprovals(t *testing.T) {
	url, secret := pgtest.Start(t).URL(t), strings.Repeat("s", 32)
	replica := func(url, secret string) (*approval.Guard, error) {
		dir := t.TempDir()
		c := config.Guard{PostgresURLFile: filepath.Join(dir, "url"), SecretFile: filepath.Join(dir, "secret")}
		if err := errors.Join(os.WriteFile(c.PostgresURLFile, []byte(url), 0o600), os.WriteFile(c.SecretFile, []byte(secret), 0o600)); err != nil {
			t.Fatal(err)
		}
		store, signer, disconnect, err := openSharedApprovals(t.Context(), c)
		if err != nil {
			return nil, err
		}
		t.Cleanup(disconnect)
		return approval.New(approval.Config{Store: store, Signer: signer})
	}

	first, firstErr := replica(url, secret)
	second, secondErr := replica("\ufeff"+url+"\r\n", "\ufeff"+secret+"\r\n")
	if err := errors.Join(firstErr, secondErr); err != nil {
		t.Fatal(err)
	}
	r, err := first.Start(t.Context(), time.Now(), approval.Ask{Action: approval.Action{Type: "light.turn_on", Source: approval.UserVoice}})
	if err := errors.Join(err, second.Verify(t.Context(), time.Now(), r.Permit, r.Action)); err != nil {
		t.Fatal(err)
	}
	var row []byte
	err = pgtest.Open(t, url).QueryRow(`SELECT body FROM approval_requests`).Scan(&row)
	if err != nil || bytes.Contains(row, []byte("light.turn_on")) {
		t.Errorf("the row is %q, %v", row, err)
	}

	for _, bad := range []struct{ url, secret, want string }{
		{url, secret + "2", "same on every replica"},
		{url, secret[1:] + "\n", "at least 32 bytes"},
		{url + "&password=hunter2&connect_timeout=nonsense", secret, "guard.postgres_url_file"},
		{url + "&password=hunter2&dbname=absent", secret, `"absent" does not exist`},
	} {
		if _, err := replica(bad.url, bad.secret); err == nil || !strings.Contains(err.Error(), bad.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q", err, bad.want)
		}
	}
	if _, err := postgresServer(os.DevNull); err == nil {
		t.Error("an empty file named a server")
	}
}
