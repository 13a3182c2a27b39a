package app

import (
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/clock"
	"github.com/sotto/sotto/internal/tools/practice"
)

// A World is what the assistant acts on. It outlasts a restart, as a real house would.
type World struct {
	House   *practice.House
	Bank    *practice.Bank    // only in scenes
	Mailbox *practice.Mailbox // likewise
}

// PracticeWorld is the world until a real house is connected.
func PracticeWorld() World { return World{House: practice.NewHouse(house.Practice())} }

func (w World) tools() []tools.Tool {
	all := []tools.Tool{w.House, clock.New()}
	if w.Bank != nil {
		all = append(all, w.Bank)
	}
	if w.Mailbox != nil {
		all = append(all, w.Mailbox)
	}
	return all
}

// Language returns the two ways from words to proposals: known commands, and a language model's tools.
func (w World) Language() (*commands.Parser, []conversation.Tool) {
	var known conversation.Options
	if w.Bank != nil {
		known.KnownPayee = w.Bank.Known
	}
	if w.Mailbox != nil {
		known.KnownContact = w.Mailbox.Known
	}
	parser := commands.New(w.House.Snapshot(), commands.Options{Bank: w.Bank != nil, Mail: w.Mailbox != nil, KnownPayee: known.KnownPayee})
	return parser, conversation.Toolbox(w.House.Snapshot, known)
}
