package app

import (
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/tools"
)

// An offerer is a tool that a language model is told of.
type offerer interface{ Offer() []conversation.Tool }

// Relearn brings the rooms' words up to date with the devices and tools that there now are. Call it from anywhere.
func (a *Assistant) Relearn() {
	a.learning.Lock()
	defer a.learning.Unlock()
	a.shared.Learn(a.World.Language(a.Config, a.tools))
}

// Language works out what can be asked for in a world that has these tools.
func (w World) Language(settings config.Config, all []tools.Tool) room.Language {
	var known conversation.Options
	if w.Bank != nil {
		known.KnownPayee = w.Bank.Known
	}
	if w.Mailbox != nil {
		known.KnownContact = w.Mailbox.Known
	}
	box := conversation.Toolbox(w.House.Snapshot, known)
	for _, tool := range all {
		if o, ok := tool.(offerer); ok {
			box = append(box, o.Offer()...)
		}
	}
	options := commands.Options{Bank: w.Bank != nil, Mail: w.Mailbox != nil, KnownPayee: known.KnownPayee, Sentences: settings.Sentences}
	return room.Language{Parser: commands.New(w.House.Snapshot(), options), Toolbox: box}
}

// sentenceProblems says which of the owner's sentences do not work in the house as it now is.
func (a *Assistant) sentenceProblems() (lines []string) {
	for _, problem := range a.shared.SentenceProblems() {
		lines = append(lines, "One of your sentences does not work: "+problem)
	}
	return lines
}
