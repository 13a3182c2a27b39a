package recogniser

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/sotto/sotto/internal/model"
)

const (
	startToken = 1
	endToken   = 2
	textTokens = 32000 // those above are time marks
)

// A vocabulary holds the text of each token. Control tokens have none.
type vocabulary []string

func loadVocabulary(lib *model.Library) (vocabulary, error) {
	path, err := lib.Path(model.RecognitionTokens)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file struct {
		Model struct{ Vocab map[string]uint }
	}
	if json.Unmarshal(content, &file) != nil || len(file.Model.Vocab) != textTokens {
		return nil, fmt.Errorf("%s is %w or not Moonshine's tokenizer: replace it", path, model.ErrDamaged)
	}
	pieces := make(vocabulary, textTokens)
	for piece, token := range file.Model.Vocab {
		if token > endToken && token < textTokens {
			pieces[token] = unescape(piece)
		}
	}
	return pieces, nil
}

func unescape(piece string) string {
	if strings.HasPrefix(piece, "<0x") {
		var b byte
		if _, err := fmt.Sscanf(piece, "<0x%2X>", &b); err == nil {
			return string([]byte{b})
		}
	}
	return strings.ReplaceAll(piece, "▁", " ")
}
