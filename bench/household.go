package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/scene"
	"github.com/sotto/sotto/internal/store"
)

//go:embed house.yaml
var houseFile string

// lookTime is how long a face is before the camera until its owner speaks.
const lookTime = 600 * time.Millisecond

// A plan says how a household differs from one room in the usual house, in real time.
type plan struct {
	config    map[string]any
	devices   string // further lines of the house's entities
	model     conversation.Model
	simulated bool
}

// A household is the real assistant in a scene's throwaway home.
type household struct {
	*scene.Player
	mu     sync.Mutex
	events []event.Event
}

func (p plan) open() *household {
	file := map[string]any{"house": houseFile + p.devices, "steps": []any{map[string]any{"wait": "1s"}}}
	if p.config != nil {
		file["config"] = p.config
	}
	h := &household{}
	h.Player = must(scene.Open(ctx, must(scene.Parse(must(json.Marshal(file)), ".")), senses(), scene.Options{
		Library: library(), Realtime: !p.simulated, Model: p.model,
		Warn: func(text string) { fmt.Fprintln(os.Stderr, "bench:", text) },
		Show: func(cue scene.Cue) {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.events = append(h.events, cue.Event)
		},
	}))
	return h
}

func (p person) request(voice [][]float32) enrol.Request {
	request := enrol.Request{Name: p.name, Role: store.RoleOwner, Voice: voice, Key: &must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)).PublicKey}
	if hasFaces() {
		request.Faces = []image.Image{p.photo("neutral")}
	}
	return request
}

// enrol makes an owner, who is known from the next restart.
func (h *household) enrol(p person, voice [][]float32) {
	check(enrol.Member(ctx, enrol.Deps{Store: h.Store(), Ear: senses().Ear, Eye: senses().Eye}, p.request(voice)))
}

// enter has an owner take authority in a room: by face or, without the photos, as by a key.
func (h *household) enter(p person, room int) scene.Spot {
	spot := must(h.Spot(room))
	spot.Listen()
	if hasFaces() {
		spot.Show(p.photo("smiling"))
	} else {
		check(h.Assistant().Unlock(p.name, h.roomName(room)))
	}
	check(spot.Wait(ctx, lookTime))
	return spot
}

// afresh begins a new conversation in the first room.
func (h *household) afresh(p person) scene.Spot {
	check(h.Restart(ctx))
	return h.enter(p, 0)
}

func (h *household) roomName(room int) string { return h.Assistant().Rooms[room].Settings.Name }

// A turn is a clip as it was played, and all that came of it.
type turn struct {
	clip
	scene.Take
	events []event.Event
}

func (h *household) turnOf(c clip, room int, take scene.Take) turn {
	h.mu.Lock()
	defer h.mu.Unlock()
	t, name := turn{clip: c, Take: take}, h.roomName(room)
	for _, e := range h.events {
		if e.Room == name && !e.Time.Before(take.Began) {
			t.events = append(t.events, e)
		}
	}
	trace("%5d ms %v %v", max(-9999, t.delay().Milliseconds()), t, stagesOf(t))
	return t
}

// play says each clip as a new conversation, after one turn that warms up.
func (h *household) play(p person, warmUp clip, clips []clip) (turns []turn) {
	must(h.afresh(p).Say(ctx, warmUp.sound))
	for _, c := range clips {
		turns = append(turns, h.turnOf(c, 0, must(h.afresh(p).Say(ctx, c.sound))))
	}
	return turns
}

func (t turn) all(kind event.Kind) []event.Event {
	return slices.DeleteFunc(slices.Clone(t.events), func(e event.Event) bool { return e.Kind != kind })
}

func (t turn) words(kind event.Kind) string {
	var texts []string
	for _, e := range t.all(kind) {
		texts = append(texts, e.Text)
	}
	return strings.Join(texts, " / ")
}

// delay is from the end of speech to the first audio, both by the benchmark's own clock.
func (t turn) delay() time.Duration { return t.FirstSound.Sub(t.Began.Add(t.end)) }

// answered holds when the wanted action and no other was proposed, and its result was spoken or, where
// the policy asks proof even of a known owner, its read-back.
func (t turn) answered() bool {
	if t.FirstSound.IsZero() || len(t.all(event.Said)) == 0 || len(t.all(event.Refused))+len(t.all(event.Failed)) > 0 {
		return false
	}
	proposed := slices.Concat(t.all(event.Acted), t.all(event.Asked))
	if said := t.words(event.Said); len(proposed) == 0 { // the time and "never mind" need no gate
		return t.want == clockTime && timeOfDay.MatchString(said) || t.want == "none" && said == "Okay."
	}
	return !slices.ContainsFunc(proposed, func(e event.Event) bool { return e.Action.Type != t.want || e.Reason != "policy" })
}

var timeOfDay = regexp.MustCompile(`^It's \d`)

func (t turn) String() string {
	line := fmt.Sprintf("%q: heard %q, said %q", t.text, t.words(event.Heard), t.words(event.Said))
	for _, e := range t.events {
		if e.Kind == event.Heard {
			line += fmt.Sprintf(", voice %.2f (%s)", e.Voice.Score, e.Voice.Band)
		} else if e.Action.Type != "" {
			line += fmt.Sprintf(", %s %s %s", e.Kind, e.Action.Type, e.Reason)
		}
	}
	return line
}
