// Package llamatest gives tests a real llama-server with a tiny model, which chats but calls no tools.
package llamatest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/conversation/llama"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

// ModelFile returns the path of the tiny model.
func ModelFile(t testing.TB) string {
	t.Helper()
	file := filepath.Join(model.CacheDir(), "test", "smol.gguf")
	if _, err := os.Stat(file); err != nil {
		testkit.Lacks(t, "the tiny language model is missing (make test builds it): %v", err)
	}
	return file
}

// Start returns a server that is ready, and stops it with the test.
func Start(t testing.TB) *llama.Server {
	t.Helper()
	server, err := llama.Start(t.Context(), llama.Options{Program: testkit.Program(t, "llama-server"), ModelFile: ModelFile(t)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	for errors.Is(server.Ready(), conversation.ErrLoading) {
		time.Sleep(20 * time.Millisecond)
	}
	if err := server.Ready(); err != nil {
		t.Fatal(err)
	}
	return server
}
