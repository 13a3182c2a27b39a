package scene

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/store"
)

// A Miss is an expectation that did not hold.
type Miss struct {
	Step    int
	At      time.Duration
	Problem string
}

// Play runs every step, and returns the expectations that did not hold.
func (p *Player) Play(ctx context.Context) (misses []Miss, err error) {
	for i, st := range p.scene.Steps {
		problem := ""
		switch {
		case st.Note != nil:
			p.Narrate(*st.Note)
		case st.Expect != nil:
			if !p.log.has(st.Expect.matches) {
				problem = "expected " + asJSON(st.Expect)
			}
		case st.ExpectNo != nil:
			if p.log.has(st.ExpectNo.matches) {
				problem = "expected no " + asJSON(st.ExpectNo)
			}
		default:
			p.log.begin(i + 1)
			if err := p.perform(ctx, st); err != nil {
				return misses, fmt.Errorf("step %d: %w", i+1, err)
			}
		}
		if problem != "" {
			misses = append(misses, Miss{i + 1, p.setup.Loop.Now().Sub(p.log.began), problem})
		}
	}
	return misses, p.stage.untilQuiet(ctx, nil)
}

func (p *Player) perform(ctx context.Context, st step) error {
	switch {
	case st.See != nil:
		return p.see(ctx, *st.See)
	case st.Hear != nil:
		return p.hear(ctx, *st.Hear)
	case st.Press != nil:
		p.stage.room.Post(conductor.Pressed{Button: conductor.Button(*st.Press)})
	case st.Unlock != nil:
		if err := p.unlock(ctx, *st.Unlock); err != nil {
			return err
		}
	case st.Type != nil:
		return p.Type(ctx, st.Type.Member, st.Type.Text)
	case st.Phone != nil:
		return p.Phone(ctx, st.Phone.Member, st.Phone.Answer == approve)
	case st.Wait != nil:
		return p.stage.pass(ctx, *st.Wait)
	case *st.Restart:
		return p.Restart(ctx)
	}
	p.stage.clock.Settle()
	return nil
}

func (p *Player) see(ctx context.Context, files names) error {
	photos, err := p.photos(files)
	if err != nil {
		return err
	}
	p.stage.show(eye.SideBySide(photos...))
	return p.stage.pass(ctx, time.Second)
}

func (p *Player) hear(ctx context.Context, h hear) error {
	if p.senses.Ear == nil {
		return errors.New("nothing can be heard, since hearing is off")
	}
	sound, err := p.sound(ctx, h)
	if err != nil {
		return err
	}
	p.stage.sound(sound)
	if h.Until != untilSpeaking {
		return p.stage.untilQuiet(ctx, nil)
	}
	return p.stage.untilQuiet(ctx, func() bool {
		return p.log.has(func(e event.Event) bool { return e.Kind == event.Heard })
	})
}

// unlock gives authority as a passkey would: by a signature that the real verifier checks.
func (p *Player) unlock(ctx context.Context, member string) error {
	message := approval.SignedMessage("unlock", p.stage.room.Settings.Name, approval.Hash{}, "scene", p.setup.Loop.Now())
	signature, err := approval.Sign(p.keys[member], message)
	if err != nil {
		return err
	}
	signer, err := p.assistant.VerifySignature(ctx, message, signature)
	if err != nil {
		return err
	}
	return p.assistant.Unlock(signer, "")
}

// Type is a member's typed turn. It returns when the assistant has answered.
func (p *Player) Type(ctx context.Context, member, text string) error {
	if err := p.assistant.Type(member, "", text); err != nil {
		return err
	}
	return p.stage.untilQuiet(ctx, nil)
}

// Phone answers the latest waiting request with a member's software key.
// It tries somebody else's request too, for the verifier to turn down.
func (p *Player) Phone(ctx context.Context, member string, allow bool) error {
	waiting := p.assistant.Waiting()
	if theirs := slices.DeleteFunc(slices.Clone(waiting), func(r approval.Request) bool { return r.Approver != member }); len(theirs) > 0 {
		waiting = theirs
	}
	if len(waiting) == 0 {
		p.Warn("Nothing is waiting on " + member + "'s phone.")
		return nil
	}
	request := waiting[len(waiting)-1]
	signature, err := approval.Sign(p.keys[member], request.Message())
	if err != nil {
		return err
	}
	var refused error
	if allow {
		refused = p.assistant.Allow(ctx, request.ID, signature)
	} else {
		refused = p.assistant.Deny(request.ID)
	}
	if refused != nil {
		p.Warn(fmt.Sprintf("The answer from %s's phone was turned down: %v.", member, refused))
	}
	return p.stage.untilQuiet(ctx, nil)
}

// Store is the throwaway home's, which lasts until Close.
func (p *Player) Store() *store.Store { return p.store }

// Restart stops and starts the assistant. The house and the first room's view stay.
func (p *Player) Restart(ctx context.Context) error {
	p.stop()
	return p.start(ctx)
}

// Assistant is the one that runs now. A restart makes another.
func (p *Player) Assistant() *app.Assistant { return p.assistant }
