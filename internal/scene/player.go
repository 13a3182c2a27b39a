package scene

import (
	"context"
	"crypto/ecdsa"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools/practice"
)

// Options say how a scene is played and where its output goes.
type Options struct {
	Library  *model.Library
	Fetch    func(ctx context.Context, voice string) error // gets a synthetic voice that is not here yet
	Voices   Voices                                        // the caller closes them, and may share them among scenes
	Realtime bool
	Aloud    bool // through the system's speaker, which needs Realtime
	// Repeatable draws the same one-time words each time, so that a test or the demo cannot fail by chance.
	Repeatable bool
	Record     bool
	Model      conversation.Model // for a scene that neither scripts nor configures one
	Show       func(Cue)
	Narrate    func(text string) // the scene's notes
	Warn       func(text string)
}

// A Player holds a scene's throwaway home and the assistant that runs in it.
type Player struct {
	Options
	scene     *Scene
	senses    *app.Senses
	store     *store.Store
	setup     app.Setup
	assistant *app.Assistant
	stage     *stage
	others    []*stage // in further rooms, until the assistant stops
	log       log
	keys      map[string]*ecdsa.PrivateKey
	closers   []func()
}

// UsesCamera reports whether the scene needs the face models.
func (s *Scene) UsesCamera() bool {
	return slices.ContainsFunc(s.Steps, func(st step) bool { return st.See != nil })
}

// Hears reports whether the scene needs hearing. One that does not downloads nothing.
func (s *Scene) Hears() bool {
	return slices.ContainsFunc(s.Steps, func(st step) bool { return st.Hear != nil })
}

// Voice is the assistant's voice in the scene.
func (s *Scene) Voice() string { return s.config.Voice }

// Open sets the stage and enrols the members. The caller keeps the senses open until Close.
func Open(ctx context.Context, s *Scene, senses *app.Senses, o Options) (_ *Player, err error) {
	p := &Player{Options: o, scene: s, senses: senses, keys: map[string]*ecdsa.PrivateKey{}}
	defer func() {
		if err != nil {
			p.Close()
		}
	}()
	dir, err := os.MkdirTemp("", "sotto-scene-")
	if err != nil {
		return nil, err
	}
	p.closers = append(p.closers, func() { _ = os.RemoveAll(dir) })
	if p.store, err = store.Open(ctx, home.At(dir)); err != nil {
		return nil, err
	}
	p.closers = append(p.closers, func() { _ = p.store.Close() })
	if err := p.cast(ctx); err != nil {
		return nil, err
	}
	if err := p.chooseModel(ctx); err != nil {
		return nil, err
	}
	var clock clock = loop.NewSimulated(time.Now().Round(time.Second))
	if o.Realtime {
		clock = loop.NewReal()
	}
	p.log.began, p.log.show = clock.Now(), o.Show
	p.setup = app.Setup{
		Loop: clock, Store: p.store, Config: s.config, Policy: s.policy, Senses: senses, Model: p.Model,
		World:   app.World{House: practice.NewHouse(s.house), Bank: practice.NewBank(), Mailbox: practice.NewMailbox(s.Mailbox), Parts: app.NewParts(o.Library)},
		Observe: p.log.add, Trouble: func(err error) { o.Warn(err.Error()) },
	}
	p.closers = append(p.closers, p.setup.World.Close)
	if o.Repeatable {
		p.setup.Random = rand.NewChaCha8([32]byte{})
	}
	var free func()
	if p.setup.Privacy, free, err = app.NewPrivacy(o.Library, s.config.Privacy); err != nil {
		return nil, err
	}
	p.closers = append(p.closers, free)
	p.stage = newStage(clock, senses, o)
	return p, p.start(ctx)
}

func (p *Player) chooseModel(ctx context.Context) error {
	switch c := p.scene.config.Conversation; {
	case p.scene.Model != nil:
		p.Model = conversation.NewScript(p.scene.Model)
	case c.URL != "" || c.File != "" || c.Off:
		chat, err := app.StartChat(ctx, p.Library, c)
		if err != nil {
			return err
		}
		p.Model, p.closers = chat.Model, append(p.closers, chat.Close)
		return chat.AwaitLoaded(ctx)
	}
	return nil
}

func (p *Player) start(ctx context.Context) (err error) {
	if p.assistant, err = app.Start(ctx, p.setup); err != nil {
		return err
	}
	return p.stage.open(p.assistant)
}

func (p *Player) stop() {
	if p.assistant != nil {
		for _, other := range p.others {
			other.stopParts()
		}
		p.others = nil
		p.stage.close()
		p.assistant = nil
	}
}

// Close stops the assistant and removes its home.
func (p *Player) Close() {
	p.log.mute()
	p.stop()
	for _, closer := range slices.Backward(p.closers) {
		closer()
	}
}

// Recording returns both sides of the conversation, if Options.Record was set.
func (p *Player) Recording() (samples []float32, rate int) {
	return p.stage.recording(), p.senses.Voice.Rate()
}
