package model

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestCatalogueIsPinnedAndUnambiguous(t *testing.T) {
	names := map[string]bool{}
	for _, f := range Catalogue() {
		if names[f.Name] || f != Runtime && (len(f.SHA256) != 64 || f.Origin() == "") {
			t.Errorf("%s is listed twice, or has no checksum or origin", f.Name)
		}
		names[f.Name] = true
	}
}

func TestOwnFolderIsSearchedByEitherName(t *testing.T) {
	for _, c := range []struct {
		name, content string
		is, isNot     File
	}{
		{"moonshine-tokenizer.json", "{}", RecognitionTokens, SentenceTokens},
		{"tokenizer.json", `{"model": {"type": "BPE"}}`, RecognitionTokens, SentenceTokens},
		{"tokenizer.json", `{"model": {"type": "WordPiece"}}`, SentenceTokens, RecognitionTokens},
		{"all-MiniLM-L6-v2/tokenizer.json", `{"type": "WordPiece"}`, SentenceTokens, RecognitionTokens},
		{"onnx/encoder_model_quantized.onnx", "any bytes", RecognitionEncoder, RecognitionDecoder},
		{"model_quantized.onnx", "any bytes", SentenceMeaning, RecognitionEncoder},
	} {
		folder := t.TempDir()
		write(t, filepath.Join(folder, c.name), []byte(c.content))
		lib := At(folder, t.TempDir())
		if path, err := lib.Path(c.is); path != filepath.Join(folder, c.name) {
			t.Errorf("%s should serve as %s: %v", c.name, c.is.Name, err)
		}
		if _, err := lib.Path(c.isNot); !errors.Is(err, ErrMissing) {
			t.Errorf("%s should not serve as %s", c.name, c.isNot.Name)
		}
	}
}

func TestUnpinnedVoiceMustBeInOwnFolder(t *testing.T) {
	root := t.TempDir()
	t.Setenv("SOTTO_MODELS", filepath.Join(root, "models"))
	write(t, filepath.Join(root, "models", "mine.onnx"), nil)
	write(t, filepath.Join(root, "outside.onnx"), nil)
	for name, known := range map[string]bool{"mine": true, DefaultVoice: true, "other": false, "../outside": false, "": false} {
		if _, _, err := Voice(name); (err == nil) != known {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestProgramIsFoundInTheCache(t *testing.T) {
	t.Setenv("SOTTO_CACHE", t.TempDir())
	t.Setenv("PATH", "")
	if _, err := Program("tool"); !errors.Is(err, ErrMissing) {
		t.Fatalf("got %v", err)
	}
	tool := filepath.Join(CacheDir(), "tools", "bin", "tool")
	write(t, tool, nil)
	if err := os.Chmod(tool, 0o700); err != nil {
		t.Fatal(err)
	}
	if found, err := Program("tool"); found != tool {
		t.Errorf("got %q, %v", found, err)
	}
}
