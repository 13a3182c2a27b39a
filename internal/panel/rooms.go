package panel

import (
	"context"
	"errors"
	"image"
	"net/http"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const pictureWait = 8 * time.Second

type settings struct {
	Guests   string `json:"guests"`
	Discreet bool   `json:"discreet"`
	Rooms    []room `json:"rooms"`
}

type room struct {
	Name       string       `json:"name"`
	Camera     string       `json:"camera"`
	DoorCamera string       `json:"door_camera"`
	Masks      [][4]float64 `json:"masks"`
	DoorMasks  [][4]float64 `json:"door_masks"`
	Comforts   string       `json:"comforts"`
	Headphones bool         `json:"headphones"`
}

// In a change, what is left out stays as it is.
type (
	modesChange struct {
		Guests   *string `json:"guests,omitempty" enum:"chat,silent"`
		Discreet *bool   `json:"discreet,omitempty"`
	}
	roomChange struct {
		Camera     *string       `json:"camera,omitempty" maxLength:"1000"`
		DoorCamera *string       `json:"door_camera,omitempty" maxLength:"1000"`
		Masks      *[][4]float64 `json:"masks,omitempty" maxItems:"32"`
		DoorMasks  *[][4]float64 `json:"door_masks,omitempty" maxItems:"32"`
		Comforts   *string       `json:"comforts,omitempty"`
		Headphones *bool         `json:"headphones,omitempty"`
	}
	newRoom struct {
		Name string `json:"name" pattern:"\\S" patternDescription:"a name"`
	}
)

var (
	errNoRoom     = notFound("there is no room of that name")
	errOtherRooms = server.Refuse(http.StatusConflict, "changed", "config.yaml lists other rooms now: settle that edit under Devices and keys, or restart Sotto")
)

func (p *panel) roomRoutes() {
	server.Route(p.api, server.Owner, http.MethodGet, "/v1/settings", "The rooms and the household's modes", p.settings)
	changeRoute(p, server.Owner, http.MethodPut, "/v1/settings", "Change guest mode or discreet mode", p.changeModes)
	changeRoute(p, server.Owner, http.MethodPost, "/v1/rooms", "Add a room", p.addRoom)
	changeRoute(p, server.Owner, http.MethodPut, "/v1/rooms/{name}", "Change a room", p.changeRoom)
	changeRoute(p, server.Owner, http.MethodDelete, "/v1/rooms/{name}", "Remove a room", p.removeRoom)
	p.pictureRoute("/v1/rooms/{name}/picture", p.roomPicture)
}

func (p *panel) settings(context.Context, *server.Nothing) (settings, error) {
	c := p.house.Settings()
	out := settings{Guests: c.Guests, Discreet: c.Discreet}
	for _, r := range c.Rooms {
		out.Rooms = append(out.Rooms, room{
			r.Name, config.Redacted(r.Camera), config.Redacted(r.DoorCamera),
			append([][4]float64{}, r.Masks...), append([][4]float64{}, r.DoorMasks...), r.Comforts, r.Headphones,
		})
	}
	return out, nil
}

// configure edits the settings in force and the file alike. Only the former are signed, so an edit made by hand still waits.
func (p *panel) configure(ctx context.Context, edit func(*config.Config) error) error {
	before := p.house.Settings()
	after, err := before.With(edit)
	if _, refusal := errors.AsType[*server.Problem](err); refusal {
		return err
	} else if err != nil {
		return invalid(err)
	}
	draft, err := config.Edit(p.house.Home().ConfigFile, edit)
	if _, refusal := errors.AsType[*server.Problem](err); refusal {
		return errOtherRooms
	} else if err != nil {
		return invalid(err)
	}
	if err := signIfAny(ctx, before.Loosenings(after)); err != nil {
		return err
	}
	return p.apply(ctx, func(ctx context.Context, s *store.Store) error {
		if err := draft.Write(); err != nil {
			return err
		}
		return identity.SignSettings(ctx, s, after)
	})
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func (p *panel) changeModes(ctx context.Context, in *server.Body[modesChange]) error {
	return p.configure(ctx, func(c *config.Config) error {
		set(&c.Guests, in.Body.Guests)
		set(&c.Discreet, in.Body.Discreet)
		return nil
	})
}

// addRoom gives the room no device: a paired Wall brings those.
func (p *panel) addRoom(ctx context.Context, in *server.Body[newRoom]) error {
	return p.configure(ctx, func(c *config.Config) error {
		c.Rooms = append(c.Rooms, config.Room{Name: in.Body.Name, Microphone: config.NoDevice, Speaker: config.NoDevice})
		return nil
	})
}

func (p *panel) changeRoom(ctx context.Context, in *bodyByName[roomChange]) error {
	return p.configure(ctx, func(c *config.Config) error {
		i := c.RoomIndex(in.Name)
		if i < 0 {
			return errNoRoom
		}
		r, to := &c.Rooms[i], in.Body
		set(&r.Camera, to.Camera)
		set(&r.DoorCamera, to.DoorCamera)
		set(&r.Masks, to.Masks)
		set(&r.DoorMasks, to.DoorMasks)
		set(&r.Comforts, to.Comforts)
		set(&r.Headphones, to.Headphones)
		return nil
	})
}

func (p *panel) removeRoom(ctx context.Context, in *byName) error {
	return p.configure(ctx, func(c *config.Config) error {
		i := c.RoomIndex(in.Name)
		if i < 0 {
			return errNoRoom
		} else if len(c.Rooms) == 1 {
			return server.Refuse(http.StatusConflict, "last_room", "the household needs one room: add another first")
		}
		c.Rooms = slices.Delete(c.Rooms, i, i+1)
		return nil
	})
}

// roomPicture takes one frame on which to draw masks, and keeps nothing.
func (p *panel) roomPicture(r *http.Request) (picture []byte, err error) {
	c := p.house.Settings()
	i := c.RoomIndex(r.PathValue("name"))
	if i < 0 {
		return nil, errNoRoom
	}
	source := c.Rooms[i].Camera
	if r.URL.Query().Has("door") {
		source = c.Rooms[i].DoorCamera
	}
	if source == "" {
		return nil, notFound("the room has no such camera")
	}
	ctx, stop := context.WithTimeout(r.Context(), pictureWait)
	defer stop()
	_ = eye.Capture(ctx, source, 1, func(frame image.Image) { // it always ends in an error
		picture = eye.Snapshot(frame)
		stop()
	})
	if picture == nil {
		return nil, server.Refuse(http.StatusServiceUnavailable, "no_picture", "the camera gave no picture; some serve only one viewer at a time")
	}
	return picture, nil
}
