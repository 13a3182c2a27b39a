package meaning

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

func TestEmbed(t *testing.T) {
	m, err := Load(testkit.Models(t, model.SentenceMeaning, model.SentenceTokens))
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	embed := func(text string) presence.Embedding {
		e, err := m.Embed(text)
		if err != nil || math.Abs(e.Similarity(e)-1) > 1e-4 {
			t.Fatalf("%q gave no unit vector: %v", text, err)
		}
		return e
	}
	cafe := embed("The cafe shuts at night.")
	if near, far := cafe.Similarity(embed("That coffee shop closes in the evening.")), cafe.Similarity(embed("Whales are mammals.")); near < 0.6 || far > 0.2 {
		t.Errorf("similarity is %.2f to a paraphrase and %.2f to something else", near, far)
	}
	if !slices.Equal(cafe, embed("THE CA\u200bFÉ\tshuts at night.\xff")) {
		t.Error("case, accents or invisible characters changed the meaning")
	}
	if got, _ := m.tokens.EncodeSingle("hello, world", true); !slices.Equal(got.Ids, []int{101, 7592, 1010, 2088, 102}) {
		t.Errorf("not BERT's tokens: %v", got.Ids)
	}
	embed("")
	embed(strings.Repeat("!", MaxBytes))
	embed(strings.Repeat("한 ", MaxBytes/4))
	rapid.Check(t, func(t *rapid.T) { embed(rapid.StringN(0, 30, -1).Draw(t, "text")) })
	if _, err := m.Embed(strings.Repeat("a", MaxBytes+1)); !errors.Is(err, ErrTooLong) {
		t.Errorf("a long text: %v", err)
	}
}

func TestADamagedTokenizerIsNamed(t *testing.T) {
	for _, content := range []string{"", "{}", `{"model": {"type": "WordPiece"}}`, `{"model": {"type": "WordPiece", "vocab": 3}}`} {
		path := filepath.Join(t.TempDir(), model.SentenceTokens.Name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(model.At(filepath.Dir(path), t.TempDir())); !errors.Is(err, model.ErrDamaged) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: %v", content, err)
		}
	}
}
