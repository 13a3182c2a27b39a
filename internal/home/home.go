// Package home says where one household's configuration, key, data and socket live.
package home

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/adrg/xdg"
)

// maxSocketPath is the shorter of the limits of macOS (104 with the final zero) and Linux (108).
const maxSocketPath = 103

// ErrNoHome says that the user has no home folder, and has named none.
var ErrNoHome = errors.New("set SOTTO_HOME to say where Sotto keeps its files")

// A Home is a set of paths. None of them need exist yet.
type Home struct {
	ConfigFile string
	PolicyFile string
	KeyFile    string // outside DataDir, so that a copy of the data is no use alone
	DataDir    string
	Socket     string
	Keychain   bool // a new key goes to the OS keychain instead of KeyFile
}

// Find returns the home named by SOTTO_HOME, or else the one in the user's usual folders.
func Find() (Home, error) {
	if dir := os.Getenv("SOTTO_HOME"); dir != "" {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return Home{}, fmt.Errorf("SOTTO_HOME must name a folder, and %s is a file", dir)
		}
		return At(dir), nil
	}
	if _, err := os.UserHomeDir(); err != nil {
		return Home{}, fmt.Errorf("%w: %w", ErrNoHome, err)
	}
	// macOS has one folder for both, so the data goes a level down, away from the key.
	h := layout(filepath.Join(xdg.ConfigHome, "sotto"), filepath.Join(xdg.DataHome, "sotto", "data"))
	h.Keychain = runtime.GOOS == "darwin"
	return h, nil
}

// At returns the home that keeps everything under dir.
func At(dir string) Home {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return layout(dir, filepath.Join(dir, "data"))
}

func layout(configDir, dataDir string) Home {
	return Home{
		ConfigFile: filepath.Join(configDir, "config.yaml"),
		PolicyFile: filepath.Join(configDir, "policy.yaml"),
		KeyFile:    filepath.Join(configDir, "key"),
		DataDir:    dataDir,
		Socket:     socketPath(dataDir),
	}
}

// socketPath falls back on /tmp, not $TMPDIR, which differs between a daemon and its callers.
func socketPath(dataDir string) string {
	if path := filepath.Join(dataDir, "sotto.sock"); len(path) <= maxSocketPath {
		return path
	}
	sum := sha256.Sum256([]byte(dataDir))
	return fmt.Sprintf("/tmp/sotto-%d/%x.sock", os.Getuid(), sum[:12])
}

// DaemonSocket is where callers find the daemon: SOTTO_SOCKET if it runs as another user, and otherwise in the home.
func DaemonSocket() (string, error) {
	if path := os.Getenv("SOTTO_SOCKET"); path != "" {
		return path, nil
	}
	h, err := Find()
	return h.Socket, err
}
