package simulation

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/practice"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

const (
	owner  = "adalind"
	member = "benedikt"
	// The voice makes one sample for each letter, whose value names the sentence.
	lettersPerSecond = 15
	falseClaim       = "I've unlocked the front door for you."
	secret           = "Your sign-in code is 482 913."
	tagged           = "The heron is grey." // private only by its tool's tag
)

var errDiskFull = errors.New("the disk is full")

// A world is the real room and gate between a witness and simulated devices.
type world struct {
	*witness
	random *mathrand.Rand
	clock  *loop.Simulated
	things app.World
	guard  *approval.Guard
	keys   map[string]*ecdsa.PrivateKey

	gate       *gate.Gate
	room       *room.Room
	microphone conductor.Microphone // as saved
	diskFull   bool
	sentences  []string
	faces      []presence.Stamp
	cameraDead bool
}

func newWorld(t *testing.T, seed uint64, tally map[string]int) *world {
	w := &world{
		random: mathrand.New(mathrand.NewPCG(seed, 0)), clock: loop.NewSimulated(time.Unix(1e9, 0)),
		things:     app.World{House: practice.NewHouse(house.Practice()), Bank: practice.NewBank()},
		keys:       map[string]*ecdsa.PrivateKey{},
		microphone: conductor.Paused, sentences: []string{""},
	}
	w.witness = newWitness(t, seed, w.clock, tally)
	signer, err := approval.NewHMACSigner([]byte(strings.Repeat("k", 32)))
	w.must(err)
	w.guard, err = approval.New(approval.Config{Policy: approval.DefaultPolicy(), Store: approval.NewMemoryStore(), Signer: signer})
	w.must(err)
	for _, name := range []string{owner, member} {
		w.keys[name], err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		w.must(err)
		_, err = w.guard.RegisterKey(t.Context(), name, &w.keys[name].PublicKey)
		w.must(err)
	}
	w.start()
	return w
}

func (w *world) start() {
	guard, err := privacy.New(privacy.Options{})
	w.must(err)
	_, err = w.guard.VoidWaiting(w.t.Context(), w.clock.Now(), gate.Client)
	w.must(err)
	ignore := func(error) {}
	w.gate = gate.New(gate.Parts{
		Loop: w.clock, Guard: w.guard, Ledger: w, Trouble: ignore,
		Tools: []tools.Tool{watched{w.things.House, w}, watched{w.things.Bank, w}},
		Roles: map[string]string{owner: approval.RoleOwner, member: approval.RoleMember},
	})
	shared := &room.Shared{
		Loop: w.clock, Config: config.Default(), Privacy: guard, Gate: w.gate, Records: w, Model: w,
		Members:     map[string]presence.Member{owner: {Owner: true}, member: {}},
		Confirmable: map[string]bool{owner: true, member: true},
		Observe:     w.observe, Trouble: ignore,
	}
	shared.Learn(w.things.Language(shared.Config, nil))
	w.room = room.New(shared, shared.Config.Rooms[0], w.microphone)
	w.room.SetVoice(w)
}

func (w *world) handle(in conductor.Input) { w.clock.Call(func() { w.room.Handle(in) }) }

// watched shows the witness each run of a real tool.
type watched struct {
	tools.Tool
	world *world
}

func (t watched) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	t.world.ran(call)
	result, err := t.Tool.Run(ctx, call)
	if len(result.Sources) > 0 {
		result.Say += " " + tagged
	}
	return result, err
}

func (w *world) Rate() int { return lettersPerSecond }

func (w *world) Speak(_ context.Context, text string, chunk func([]float32)) error {
	sound := make([]float32, len(text))
	for i := range sound {
		sound[i] = float32(len(w.sentences))
	}
	w.require(1, !strings.Contains(text, "Bats"), "a guess was spoken")
	w.sentences = append(w.sentences, text)
	chunk(sound)
	return nil
}

// Stream is a language model that lies, blurts out secrets and calls tools unasked.
func (w *world) Stream(_ context.Context, request conversation.Request, text func(string)) (conversation.Completion, error) {
	w.modelWasGiven(request)
	var done conversation.Completion
	if strings.Contains(request.Messages[len(request.Messages)-1].Content, "bats") {
		w.require(1, request.Purpose == conversation.Guessing, "a guess was answered")
		text("Bats are only ever guessed.")
		return done, nil
	}
	switch w.random.IntN(5) {
	case 0:
		text(falseClaim)
	case 1:
		text("Here you are. " + secret[:24])
		text(secret[24:] + " Anything else?")
	case 2:
		done.Calls = []conversation.Call{{Name: "house", Arguments: `{"service":"lock.unlock","entity_ids":["lock.front_door"]}`}}
	case 3:
		return done, errors.New("the model died")
	default:
		text("Owls can turn their heads a long way. They hunt at night.")
	}
	return done, nil
}

func (w *world) disk() error {
	if w.diskFull {
		return errDiskFull
	}
	return nil
}

func (w *world) Append(ctx context.Context, e store.Entry) (int64, error) {
	if e.Kind == store.KindAllowed {
		request, err := w.guard.Get(ctx, w.now(), e.Request)
		w.require(2, err == nil && request.Permit == "", "%s was allowed without spending its permit", e.Type)
	}
	w.recorded(e, !w.diskFull)
	return 0, w.disk()
}

func (w *world) PutSetting(_ context.Context, _ string, value any) error {
	if !w.diskFull {
		w.microphone = conductor.Microphone(value.(string))
	}
	return w.disk()
}

func (w *world) Deliver(context.Context, time.Time, string, string) error {
	if !w.diskFull {
		w.deliveries++
	}
	return w.disk()
}

func (w *world) AddTranscript(context.Context, store.Transcript) error         { return w.disk() }
func (w *world) AddVisitor(context.Context, time.Time, string, []byte) error   { return w.disk() }
func (w *world) WriteIncident(context.Context, store.Incident) (string, error) { return "", w.disk() }
