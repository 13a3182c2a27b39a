// Package errands understands timers, alarms, reminders, lists and their like without a language model.
package errands

import "github.com/sotto/sotto/approval"

// Context is where a text was said, and after what.
type Context struct {
	Areas    []string // as they are to appear in an action
	Previous *Reading // for the answer to its Question
}

// A Reading holds actions, or a question about what is missing.
type Reading struct {
	Actions  []approval.Action
	Question string
}

// Understand reads a text as an errand.
func Understand(string, Context) (Reading, bool) { return Reading{}, false }

// Phrases are whole commands, for steering recognition.
func Phrases() []string { return []string{"set a timer", "cancel the timer"} }

// Words are the words that errands are made of, for steering recognition.
func Words() []string { return []string{"timer", "alarm", "remind"} }
