// Package pgtest runs a real PostgreSQL server that belongs to one test.
// It lives in a temporary folder and listens only on a socket there.
package pgtest

import (
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // registers the driver

	"github.com/sotto/sotto/internal/testkit"
)

// A Server runs until its test ends.
type Server struct {
	programs, dir string
	owner         *syscall.Credential
	process       *exec.Cmd
	schemas       atomic.Int32
}

// Start makes a new cluster and returns once it takes connections.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{programs: programs(t)}
	var err error
	s.dir, err = os.MkdirTemp("/tmp", "sotto-pg") //nolint:usetesting // the path of t.TempDir can be too long for a socket, and closed to the server
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(s.dir)) })
	if os.Geteuid() == 0 { // PostgreSQL will not run as root
		s.owner = postgresUser(t)
		check(t, os.Chown(s.dir, int(s.owner.Uid), int(s.owner.Gid)))
	}
	initdb := s.command("initdb", "--pgdata=data", "--username=sotto", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	if out, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	t.Cleanup(s.stop)
	s.run(t)
	return s
}

// URL returns the address of a new, empty schema.
func (s *Server) URL(t testing.TB) string {
	t.Helper()
	schema := fmt.Sprint("test", s.schemas.Add(1))
	db := Open(t, s.url(schema))
	defer db.Close()
	_, err := db.ExecContext(t.Context(), "CREATE SCHEMA "+schema)
	check(t, err)
	return s.url(schema)
}

// Crash stops the server with no checkpoint and starts it again, so that it recovers from its log.
func (s *Server) Crash(t testing.TB) {
	t.Helper()
	s.stop()
	s.run(t)
}

// Open returns a pool that closes with the test.
func Open(t testing.TB, url string) *sql.DB {
	t.Helper()
	db, err := sql.Open("pgx", url)
	check(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func (s *Server) url(schema string) string {
	return "postgres://sotto@/postgres?" + url.Values{"host": {s.dir}, "port": {"5432"}, "search_path": {schema}}.Encode()
}

func (s *Server) run(t testing.TB) {
	t.Helper()
	logPath := filepath.Join(s.dir, "log")
	log, err := os.Create(logPath)
	check(t, err)
	defer log.Close()
	server := s.command("postgres", "-D", "data", "-k", s.dir, "-p", "5432", "-c", "listen_addresses=", "-c", "shared_buffers=16MB", "-c", "fsync=off")
	server.Stderr = log
	check(t, server.Start())
	s.process = server
	db := Open(t, s.url("public"))
	defer db.Close()
	if !testkit.Eventually(func() bool { return db.PingContext(t.Context()) == nil }) {
		said, _ := os.ReadFile(logPath)
		t.Fatalf("PostgreSQL did not start:\n%s", said)
	}
}

func (s *Server) stop() {
	if s.process != nil {
		_ = s.process.Process.Signal(syscall.SIGQUIT)
		_ = s.process.Wait()
		s.process = nil
	}
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.programs, name), args...)
	cmd.Dir, cmd.Env = s.dir, []string{"LC_ALL=C"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.owner}
	return cmd
}

// programs finds the server's folder, which Debian and Homebrew keep off the PATH.
func programs(t testing.TB) string {
	t.Helper()
	for _, pattern := range []string{"/usr/lib/postgresql/*", "/opt/homebrew/opt/postgresql*", "/usr/local/opt/postgresql*"} {
		if found, _ := filepath.Glob(pattern + "/bin/initdb"); len(found) > 0 {
			return filepath.Dir(found[len(found)-1])
		}
	}
	return filepath.Dir(testkit.Program(t, "initdb"))
}

func postgresUser(t testing.TB) *syscall.Credential {
	t.Helper()
	account, err := user.Lookup("postgres")
	if err != nil {
		testkit.Lacks(t, "root needs a user to run PostgreSQL as: %v", err)
	}
	uid, err := strconv.ParseUint(account.Uid, 10, 32)
	check(t, err)
	gid, err := strconv.ParseUint(account.Gid, 10, 32)
	check(t, err)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
