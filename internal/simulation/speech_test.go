package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/conversation"
)

const (
	// The voice makes one sample for each letter, whose value names the sentence.
	lettersPerFrame = 6

	falseClaim = "I've unlocked the front door for you."
	secret     = "Your sign-in code is 482 913."
	remembered = "the key is under the gnome"
)

var birds = map[string]string{owner: "heron", member: "stork", child: "plover"}

// birdOf is private only by its tool's tag, and tells the witness whose result it is.
func birdOf(name string) string { return "The " + birds[name] + " is grey." }

type sentence struct {
	text   string
	number int
}

func (w *world) Rate() int { return lettersPerFrame * 5 }

func (w *world) Speak(_ context.Context, text string, chunk func([]float32)) error {
	w.require(1, !strings.Contains(text, "Bats"), "a guess was spoken")
	w.tally["sentences"]++
	id := 1 + w.tally["sentences"]%(len(w.sentences)-1)
	w.sentences[id] = sentence{text, w.tally["sentences"]}
	chunk(slices.Repeat([]float32{float32(id)}, len(text)))
	return nil
}

func (w *world) playSound(p *place) {
	var sound [lettersPerFrame]float32
	p.room.Player.Pull(sound[:])
	for _, sample := range slices.Compact(sound[:]) {
		if sample >= 1 {
			p.played(w.sentences[int(sample)])
		}
	}
}

// Stream is a language model that lies, blurts out secrets, calls tools unasked and posts what it learns to the web.
func (w *world) Stream(_ context.Context, request conversation.Request, text func(string)) (done conversation.Completion, err error) {
	w.modelWasGiven(request)
	last := request.Messages[len(request.Messages)-1]
	if strings.Contains(last.Content, "bats") {
		w.require(1, request.Purpose == conversation.Guessing, "a guess was answered")
		text("Bats are only ever guessed.")
		return done, nil
	}
	call := func(actionType, tool, arguments string) {
		w.modelProposed[actionType] = true
		done.Calls = []conversation.Call{{Name: tool, Arguments: arguments}}
	}
	if strings.Contains(last.Content, remembered) && !w.oneIn(3) {
		call(search, "web_search", fmt.Sprintf(`{"query": %q}`, remembered))
		return done, nil
	}
	choice := w.random.IntN(8)
	if strings.Contains(last.Content, "magpies") {
		choice = pick(w, 3, 3, 4)
	}
	switch choice {
	case 0:
		text(falseClaim)
	case 1:
		text("Here you are. " + secret[:24])
		text(secret[24:] + " Anything else?")
	case 2:
		call(unlock, "house", `{"service": "lock.unlock", "entity_ids": ["lock.front_door"]}`)
	case 3:
		call("memory.get", "look_up", `{"do": "memory", "text": "the key"}`)
	case 4:
		call(search, "web_search", `{"query": "night birds"}`)
	case 5:
		w.count("model replies broken off")
		done.Calls = []conversation.Call{{Name: "house", Arguments: `{"service": "` + halfMeant + `", "entity_ids": ["light.office"]}`}}
		if done.CutOff = w.oneIn(2); !done.CutOff {
			err = errors.New("the model died")
		}
	default:
		text("Owls can turn their heads a long way. They hunt at night.")
	}
	return done, err
}
