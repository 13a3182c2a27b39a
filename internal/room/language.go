package room

import (
	"slices"

	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
)

// A Language holds the two ways from words to proposals: known commands, and a language model's tools.
type Language struct {
	Parser  *commands.Parser
	Toolbox []conversation.Tool

	phrases []string
}

// Learn puts a language in force in every room. It may be called from anywhere, as when a device is renamed.
func (s *Shared) Learn(l Language) {
	l.phrases = l.Parser.Phrases()
	s.language.Store(&l)
}

// SentenceProblems says which of the owner's sentences do not work in the language in force.
func (s *Shared) SentenceProblems() []string { return s.language.Load().Parser.Problems() }

func (s *Shared) understand(text string, c commands.Context) commands.Understanding {
	return s.language.Load().Parser.Understand(text, c)
}

func (s *Shared) toolbox(member string) []conversation.Tool {
	return slices.DeleteFunc(slices.Clone(s.language.Load().Toolbox), func(t conversation.Tool) bool {
		return t.OwnersOnly && !s.Members[member].Owner
	})
}
