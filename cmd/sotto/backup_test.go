package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileThatAppearsMeanwhileIsNotOverwritten(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "home.age")
	err := createPrivate(path, func(io.Writer) error { return os.WriteFile(path, []byte("another backup"), 0o600) })
	text, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); err == nil || string(text) != "another backup" || len(files) != 1 {
		t.Errorf("%v; it holds %q, among %v", err, text, files)
	}
}
