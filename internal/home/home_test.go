package home

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSottoHomeMovesEverything(t *testing.T) {
	t.Setenv("SOTTO_HOME", "/srv/house")
	h, err := Find()
	if err != nil || h.Keychain {
		t.Fatalf("got %+v, %v", h, err)
	}
	for _, path := range []string{h.ConfigFile, h.PolicyFile, h.KeyFile, h.DataDir, h.Socket} {
		if !strings.HasPrefix(path, "/srv/house/") {
			t.Errorf("%s is outside the home", path)
		}
	}
	if strings.HasPrefix(h.KeyFile, h.DataDir) {
		t.Error("the key is in the data folder")
	}
}

func TestSottoHomeMustBeAFolder(t *testing.T) {
	t.Setenv("SOTTO_HOME", "home_test.go")
	if _, err := Find(); err == nil {
		t.Error("a file passed for a home")
	}
}

func TestALongHomeStillHasASocket(t *testing.T) {
	long := filepath.Join(t.TempDir(), strings.Repeat("x", 200))
	h := At(long)
	if h.Socket == At(long+"y").Socket {
		t.Error("two homes share a socket")
	}
	unlock, err := h.Lock()
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", h.Socket)
	if err != nil {
		t.Fatal(err)
	}
	_ = listener.Close()
}

func TestOneHolderAtATime(t *testing.T) {
	h := At(t.TempDir())
	unlock, err := h.Lock()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := h.Lock(); !errors.Is(err, ErrRunning) {
		t.Errorf("second lock: %v", err)
	}
	unlock()
	if unlock, err = h.Lock(); err != nil {
		t.Fatalf("after unlock: %v", err)
	}
	unlock()
	if info, err := os.Stat(h.DataDir); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("data folder: %v, %v", info, err)
	}
}
