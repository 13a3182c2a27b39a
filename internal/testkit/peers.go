package testkit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/sotto/sotto/internal/model"
)

// PeersPython returns the Python in which `make test` installs the programs that Sotto is compared with.
func PeersPython(t testing.TB) string {
	t.Helper()
	environment := filepath.Join(model.CacheDir(), "tools", "peers")
	if _, err := os.Stat(filepath.Join(environment, "installed.txt")); err != nil {
		Lacks(t, "saysafe, which `scripts/setup.sh peers` installs")
	}
	return filepath.Join(environment, "bin", "python")
}
