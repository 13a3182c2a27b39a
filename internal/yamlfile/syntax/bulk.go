package syntax

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// The YAML library spends hundreds of bytes on a token, copies a key into the path of everything below it,
// and takes time with the square of a mapping's keys and of a file's documents.
const (
	maxMarks     = 500_000 // a house of 20,000 devices has fewer
	maxKeys      = 5000
	maxKeyBytes  = 1024
	maxDocuments = 64
)

// tokenize refuses what would cost the library far more than its size suggests.
func tokenize(text string) (token.Tokens, error) {
	marks := 0
	for _, mark := range "[]{},:-?&*!\"'\n" {
		marks += strings.Count(text, string(mark))
	}
	if marks > maxMarks {
		return nil, errors.New("the file is over the limit of 500,000 lines and punctuation marks")
	}
	tokens := lexer.Tokenize(text)
	if err := checkDepth(tokens); err != nil {
		return nil, err
	}
	return tokens, checkBreadth(tokens)
}

func checkBreadth(tokens token.Tokens) error {
	type mapping struct{ column, keys int }
	var open []mapping
	documents := 0
	for _, t := range tokens {
		isKey := t.Type == token.MappingValueType && t.Prev != nil
		switch {
		case t.Type == token.DocumentHeaderType || t.Type == token.DocumentEndType:
			if documents++; documents > maxDocuments {
				return ErrorAt(t, "the file must be one document: remove the --- lines")
			}
		case t.Type == token.MappingStartType:
			open = append(open, mapping{column: t.Position.Column}) // a mark, so that the keys within are counted apart
		case isKey && len(t.Prev.Value) > maxKeyBytes:
			return ErrorAt(t, "a key is over the limit of %d bytes", maxKeyBytes)
		case isKey || t.Type == token.SequenceEntryType:
			column := t.Position.Column
			if isKey {
				column = t.Prev.Position.Column
			}
			for len(open) > 0 && open[len(open)-1].column > column {
				open = open[:len(open)-1]
			}
			if !isKey {
				continue
			}
			if len(open) == 0 || open[len(open)-1].column < column {
				open = append(open, mapping{column: column})
			}
			last := &open[len(open)-1]
			if last.keys++; last.keys > maxKeys {
				return ErrorAt(t, "over the limit of %d keys in one place", maxKeys)
			}
		}
	}
	return nil
}
