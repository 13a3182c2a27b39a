// Package service has systemd or launchd keep the daemon running.
package service

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/renameio/v2"

	"github.com/sotto/sotto/internal/home"
)

// Flag tells `sotto serve` that its output is a log, which others may read.
const Flag = "--as-service"

// A Command is the daemon as a service is to run it.
type Command struct {
	Program    string   // an absolute path
	Env        []string // NAME=value
	AgentsOnly bool
}

func (c Command) arguments() []string {
	if c.AgentsOnly {
		return []string{"serve", Flag, "--agents-only"}
	}
	return []string{"serve", Flag, "--fetch"}
}

// A Service is one way of running the daemon.
type Service struct {
	File string    // where its definition goes
	Text string    // the definition
	Home home.Home // the daemon's
	Log  string    // the command that shows its output

	// prepare makes what the daemon needs, and returns the user and group that it runs as.
	prepare     func(context.Context) (uid, gid int, err error)
	start, stop func(context.Context) error
	mode        fs.FileMode
}

// ForUser runs the daemon in this user's session, on the given home.
func ForUser(c Command, h home.Home) (Service, error) {
	c.Env = slices.Concat(c.Env, sessionEnv())
	if err := plain(append([]string{c.Program, h.DataDir}, c.Env...)); err != nil {
		return Service{}, err
	}
	define := userUnit
	if runtime.GOOS == "darwin" {
		define = launchAgent
	}
	s, err := define(c, h)
	s.Home, s.mode = h, 0o600 // HF_ENDPOINT may hold a password
	s.prepare = func(context.Context) (int, int, error) {
		return os.Getuid(), os.Getgid(), errors.Join(home.PrivateDir(h.DataDir), os.MkdirAll(filepath.Dir(h.ConfigFile), 0o700))
	}
	return s, err
}

// sessionEnv leads a service to the models and programs that this shell finds. A service manager reads no profile.
func sessionEnv() (env []string) {
	for _, name := range []string{"SOTTO_MODELS", "SOTTO_CACHE", "XDG_CACHE_HOME"} {
		if path, err := filepath.Abs(os.Getenv(name)); err == nil && os.Getenv(name) != "" {
			env = append(env, name+"="+path)
		}
	}
	if mirror := os.Getenv("HF_ENDPOINT"); mirror != "" {
		env = append(env, "HF_ENDPOINT="+mirror)
	}
	if path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) }); len(path) > 0 {
		env = append(env, "PATH="+strings.Join(path, ":"))
	}
	return env
}

// plain refuses what neither a unit nor a property list can hold.
func plain(values []string) error {
	for _, value := range values {
		if !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl) {
			name, _, _ := strings.Cut(value, "=")
			return fmt.Errorf("a service cannot use %q: it holds a control character, or is not UTF-8", name)
		}
	}
	return nil
}

// Install writes the definition and starts the daemon afresh. The daemon writes how it came up to the file returned.
func (s Service) Install(ctx context.Context) (*Report, error) {
	uid, gid, err := s.prepare(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := s.Uninstall(ctx); err != nil { // or else one that keeps restarting could take the report
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(s.File), 0o755); err != nil {
		return nil, err
	}
	report, err := awaitReport(s.Home, uid, gid)
	if err != nil {
		return nil, err
	}
	err = renameio.WriteFile(s.File, []byte(s.Text), s.mode, renameio.WithTempDir(filepath.Dir(s.File)))
	if err == nil {
		if err = s.start(ctx); err != nil {
			_, _ = s.stop(ctx), os.Remove(s.File)
		}
	}
	if err != nil {
		return nil, errors.Join(err, report.Close())
	}
	return report, nil
}

// Uninstall stops the daemon and removes the definition, if there is one. The household's data stays.
func (s Service) Uninstall(ctx context.Context) (removed bool, err error) {
	if _, err := os.Lstat(s.File); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err := s.stop(ctx); err != nil {
		return false, err
	}
	err = os.Remove(s.File)
	return err == nil, err
}

func run(ctx context.Context, program string, args ...string) error {
	if out, err := exec.CommandContext(ctx, program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w: %s", program, strings.Join(args, " "), err, bytes.TrimSpace(out))
	}
	return nil
}
