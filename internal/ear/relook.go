package ear

import (
	"context"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/ear/steer"
)

const (
	knockOver = 4 // times the power of the loudest speech
	knockLull = 4 // frames
)

// isDoubtful reports whether a short turn may be a command that its draft misread.
// An answer, however unclear, and what may be an echo are left as they were read.
func (l *Listener) isDoubtful(d *draft, h Hints) bool {
	t, text := l.turn, d.turn.Text
	if h.Grammar == nil || d.answer || len(h.Answers) > 0 || d.turn.Own || t.echoLikely {
		return false
	}
	if t.overlong || t.words != "" || l.tape[t.start:t.end].duration() > shortTurn {
		return false
	}
	if text == "" {
		return t.end-t.start >= shortestWord
	}
	// The search would find an end for "turn off the" before its speaker does.
	words := steer.Words(text)
	promises := isCall(words, h.Name) || len(words) > 1 && slices.Contains(leaning, words[len(words)-1])
	return (d.turn.unsure || isScrap(text, h)) && !promises && !isCommand(text, h) && !h.Grammar.Dictates(text)
}

// isCommand leaves out a lone word that the grammar only tolerates, but not a control such as "cancel".
func isCommand(text string, h Hints) bool {
	return h.Grammar.Understands(text) && (!steer.IsStray(text, h.Phrases) || h.Complete != nil && h.Complete(text))
}

// lookAgain reads a doubtful turn once more, now that its last soft sounds are in, and without
// any knock before it. Only a command replaces the first reading.
func (l *Listener) lookAgain(g *guess, h Hints) error {
	g.doubtful = false
	h.Answers, h.closely = nil, true
	words, err := l.ear.recognise(context.Background(), l.tape.afterKnock(), h, fileBeam)
	if err != nil || !isCommand(words.Text, h) || !steer.MayCorrect(g.turn.Text, words.Text, h.Name) {
		return err
	}
	l.withdrawGuess()
	g.turn.Text, g.turn.Stages.Recognised, g.scrap = words.Text, time.Now(), false
	l.turn.guess, g.wait = g, l.patience(g.draft, h)
	l.announce(g, h)
	return nil
}

// afterKnock leaves out a brief sound that is far louder than the speech after it, with a lull between them.
// The detector may take a knock for speech, and the recogniser then makes a word of it.
func (c clip) afterKnock() clip {
	from, to := c.span()
	loudest := func(c clip) (power float64) {
		for _, f := range c {
			power = max(power, f.power)
		}
		return power
	}
	knock := loudest(c)
	at := slices.IndexFunc(c, func(f frame) bool { return f.power == knock })
	for cut := at + 1; cut < min(from+second*2/3, to-shortestSide); cut++ {
		speech := loudest(c.part(cut, to))
		if knock > knockOver*speech && loudest(c.part(cut, cut+knockLull)) < speech/hushShare {
			return c[cut:]
		}
	}
	return c
}
