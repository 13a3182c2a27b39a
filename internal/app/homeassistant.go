package app

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/homeassistant"
)

const (
	practiceKind      = "practice"
	homeAssistantKind = "Home Assistant"
	occupancyInterval = time.Second
)

// A connectedHouse is Home Assistant while the store holds an account for it, whether or not that answers.
// Only without one is it the practice house.
type connectedHouse struct {
	practice  House
	real      atomic.Pointer[homeassistant.House]
	assistant atomic.Pointer[Assistant]
	sensed    time.Time // on the loop
}

func newConnectedHouse() House { return &connectedHouse{practice: PracticeWorld().House} }

func (c *connectedHouse) current() House {
	if h := c.real.Load(); h != nil {
		return h
	}
	return c.practice
}

func (c *connectedHouse) Snapshot() *house.House         { return c.current().Snapshot() }
func (c *connectedHouse) Handles(actionType string) bool { return c.current().Handles(actionType) }

func (c *connectedHouse) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	return c.current().Run(ctx, call)
}

func (c *connectedHouse) Offer() []conversation.Tool {
	if h := c.real.Load(); h != nil {
		return h.Offer()
	}
	return nil
}

// Join follows the stored account. The house changes only here, when nothing waits that was rated for the other one.
func (c *connectedHouse) Join(ctx context.Context, a *Assistant) ([]tools.Tool, error) {
	link, err := loadHouseLink(ctx, a.Store)
	if err != nil {
		return nil, err
	}
	if h := c.real.Load(); h != nil {
		if _, trouble := h.State(); h.Account() == link.Account && !errors.Is(trouble, homeassistant.ErrRejected) {
			return nil, nil
		}
		h.Close()
	}
	if !link.connected() {
		c.real.Store(nil)
		return nil, keepLayout(ctx, a.Store, homeassistant.Layout{})
	}
	var known homeassistant.Layout
	if _, err := a.Store.Setting(ctx, houseLayoutSetting, &known); err != nil {
		return nil, err
	}
	c.real.Store(homeassistant.Follow(link.Account, known, func(layout homeassistant.Layout) {
		if err := keepLayout(ctx, a.Store, layout); err != nil && ctx.Err() == nil {
			a.Trouble(fmt.Errorf("the house's devices could not be stored: %w", err))
		}
		if latest := c.assistant.Load(); latest != nil {
			latest.Relearn()
		}
	}))
	return nil, nil
}

// Started learns again, since the devices may have arrived while the assistant was being built.
func (c *connectedHouse) Started(a *Assistant) {
	if c.assistant.Store(a); c.real.Load() != nil {
		a.Relearn()
	}
}

// Tick tells each room what its occupancy sensors find. Somebody in a room where nobody is known is a stranger.
func (c *connectedHouse) Tick(a *Assistant) {
	h, now := c.real.Load(), a.Loop.Now()
	if h == nil || now.Sub(c.sensed).Abs() < occupancyInterval {
		return
	}
	c.sensed = now
	for _, r := range a.Rooms {
		if found := h.Occupancy(r.Settings.Name); found != homeassistant.NoSign {
			r.Handle(conductor.Occupied{Others: found == homeassistant.Others || len(r.State().Holders) == 0})
		}
	}
}

func (c *connectedHouse) Off() []string {
	state := c.state()
	if state.Trouble == "" {
		return nil
	}
	return []string{state.Trouble}
}

func (c *connectedHouse) Close() {
	if h := c.real.Load(); h != nil {
		h.Close()
	}
}

func (c *connectedHouse) state() HouseState {
	h := c.real.Load()
	if h == nil {
		return HouseState{}
	}
	layout, trouble := h.State()
	return houseState(h.Account(), layout, trouble)
}

func (w World) houseState() HouseState {
	if c, ok := w.House.(*connectedHouse); ok {
		return c.state()
	}
	return HouseState{}
}

func (w World) houseKind() string {
	if w.houseState().Address == "" {
		return practiceKind
	}
	return homeAssistantKind
}
