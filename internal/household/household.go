// Package household describes the running assistant to the parts that serve its screens.
package household

import (
	"context"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

// A Household is safe for concurrent use. Call it off the loop.
// Its rooms, settings, policy and guard last until the next rebuild, so ask again after one.
type Household interface {
	server.House

	Rooms() []*room.Room
	// Room finds a room by name; the empty name is the first.
	Room(name string) (*room.Room, error)
	Senses() Senses
	Settings() config.Config
	Policy() *approval.Policy
	Guard() *approval.Guard
	Store() *store.Store
	Home() home.Home

	// Change runs an edit of the store, the configuration or the policy, and then rebuilds the rooms
	// from all three. Authority and waiting approvals end, as at a restart.
	Change(ctx context.Context, edit func() error) error
	// Rebuilt is closed at the next rebuild. Take it before the things that it guards.
	Rebuilt() <-chan struct{}
	// Subscribe passes on every room's events, on the loop, until it is cancelled.
	Subscribe(func(event.Event)) (cancel func())
	Downloads() []Download
	// UseOwnDevices closes the machine's own microphone and speaker for a room, or opens them again.
	// It returns once the speaker has let go of the room's voice, and holds across rebuilds.
	UseOwnDevices(room string, own bool)
}

// Senses holds the models that are loaded. Any may be nil. They stay usable until the daemon ends.
type Senses struct {
	Ear   *ear.Ear
	Eye   *eye.Eye
	Voice *mouth.Voice
	Faces eye.Gallery
}

// A Download is the progress of one job's model files.
type Download struct {
	Job      string `json:"job"`
	Done     int64  `json:"done"`
	Total    int64  `json:"total"` // 0 until it is known
	Finished bool   `json:"finished"`
	Error    string `json:"error,omitempty"`
}
