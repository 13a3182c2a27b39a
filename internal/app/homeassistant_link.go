package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"

	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools/homeassistant"
)

const (
	houseLinkSetting   = "home assistant"
	houseLayoutSetting = "home assistant's devices"
)

// A houseLink is the Home Assistant in use, and one that waits for an owner's passkey.
type houseLink struct{ Account, Unsigned homeassistant.Account }

func (l houseLink) connected() bool { return l.Account.Address != "" }

func loadHouseLink(ctx context.Context, s *store.Store) (link houseLink, err error) {
	_, err = s.Setting(ctx, houseLinkSetting, &link)
	return link, err
}

// keepLayout writes only what differs, so that a start needs no room on the disk.
func keepLayout(ctx context.Context, s *store.Store, layout homeassistant.Layout) error {
	var kept homeassistant.Layout
	if _, err := s.Setting(ctx, houseLayoutSetting, &kept); err != nil || reflect.DeepEqual(kept, layout) {
		return err
	}
	return s.PutSetting(ctx, houseLayoutSetting, layout)
}

func keepAccount(ctx context.Context, s *store.Store, account homeassistant.Account, layout homeassistant.Layout) error {
	if err := s.PutSetting(ctx, houseLinkSetting, houseLink{Account: account}); err != nil {
		return err
	}
	return keepLayout(ctx, s, layout)
}

// A HouseState tells how the link to Home Assistant stands. It holds no token.
type HouseState struct {
	Address  string `json:"address"` // empty in the practice house
	Entities int    `json:"entities"`
	Answers  bool   `json:"answers"`
	Trouble  string `json:"trouble,omitempty"`
	Unsigned string `json:"unsigned,omitempty"` // the address that waits for a passkey
}

func houseState(account homeassistant.Account, layout homeassistant.Layout, trouble error) HouseState {
	state := HouseState{Address: account.Address, Entities: layout.Exposed(), Answers: trouble == nil}
	switch {
	case trouble != nil:
		state.Trouble = "The house is off: " + homeassistant.Advice(trouble)
	case layout.LeftOut > 0:
		state.Trouble = fmt.Sprintf("Groups or scenes left out, since they contain themselves or something that is no entity: %d", layout.LeftOut)
	case state.Entities == 0:
		state.Trouble = "Home Assistant exposes nothing to Assist: choose entities there, under Settings, Voice assistants, Expose"
	}
	return state
}

func tryAccount(ctx context.Context, account homeassistant.Account) (homeassistant.Layout, error) {
	layout, err := account.Check(ctx)
	if err != nil {
		return layout, errors.New(homeassistant.Advice(err))
	}
	return layout, nil
}

// ConnectHouse tries an address and token, and stores them if they work. Once an owner has a passkey, they wait for it.
func ConnectHouse(ctx context.Context, s *store.Store, address, token string) (HouseState, error) {
	account, err := homeassistant.NewAccount(address, token)
	if err != nil {
		return HouseState{}, err
	}
	layout, err := tryAccount(ctx, account)
	if err != nil {
		return HouseState{}, err
	}
	state := houseState(account, layout, nil)
	guarded, err := identity.Guarded(ctx, s)
	if err != nil {
		return HouseState{}, err
	} else if !guarded {
		return state, keepAccount(ctx, s, account, layout)
	}
	link, err := loadHouseLink(ctx, s)
	if err != nil {
		return HouseState{}, err
	}
	link.Unsigned, state.Unsigned = account, account.Address
	return state, s.PutSetting(ctx, houseLinkSetting, link)
}

// DisconnectHouse erases the token and the devices. Like any no, it needs no signature.
func DisconnectHouse(ctx context.Context, s *store.Store) error {
	return keepAccount(ctx, s, homeassistant.Account{}, homeassistant.Layout{})
}

// ExamineHouse tries the stored account, and changes nothing.
func ExamineHouse(ctx context.Context, s *store.Store) (state HouseState, err error) {
	link, err := loadHouseLink(ctx, s)
	if link.connected() {
		layout, trouble := link.Account.Check(ctx)
		state = houseState(link.Account, layout, trouble)
	}
	state.Unsigned = link.Unsigned.Address
	return state, err
}

func (l *live) houseState(ctx context.Context) (HouseState, error) {
	state := l.current.Load().World.houseState()
	link, err := loadHouseLink(ctx, l.Store())
	state.Unsigned = link.Unsigned.Address
	return state, err
}

type houseChoice struct {
	Address string `json:"address" maxLength:"300"`
	Token   string `json:"token,omitempty" maxLength:"4000" doc:"left out to sign the connection that waits at this address"`
}

func (l *live) houseRoutes(api *server.API) {
	const path = "/v1/connections/home-assistant"
	server.Route(api, server.Owner, http.MethodPut, path, "Connect Home Assistant",
		func(ctx context.Context, in *server.Body[houseChoice]) (server.Done, error) {
			return server.Done{}, l.connectHouse(ctx, in.Body)
		})
	server.Route(api, server.Owner, http.MethodDelete, path, "Disconnect Home Assistant",
		func(ctx context.Context, _ *server.Nothing) (server.Done, error) {
			return server.Done{}, l.Change(ctx, func() error { return DisconnectHouse(ctx, l.Store()) })
		})
	server.Route(api, server.Owner, http.MethodDelete, path+"/unsigned", "Discard the connection that waits for a passkey",
		func(ctx context.Context, _ *server.Nothing) (server.Done, error) {
			l.changing.Lock()
			defer l.changing.Unlock()
			link, err := loadHouseLink(ctx, l.Store())
			if err != nil {
				return server.Done{}, err
			}
			return server.Done{}, l.Store().PutSetting(ctx, houseLinkSetting, houseLink{Account: link.Account})
		})
}

func (l *live) connectHouse(ctx context.Context, choice houseChoice) error {
	link, err := loadHouseLink(ctx, l.Store())
	if err != nil {
		return err
	}
	if choice.Token == "" && choice.Address == link.Unsigned.Address {
		choice.Token = link.Unsigned.Token
	}
	account, err := homeassistant.NewAccount(choice.Address, choice.Token)
	if err != nil {
		return server.Refuse(http.StatusBadRequest, "bad_request", err.Error())
	}
	if err := server.RequireSignature(ctx, "Connect Home Assistant at "+account.Address); err != nil {
		return err
	}
	layout, err := tryAccount(ctx, account)
	if err != nil {
		return server.Refuse(http.StatusBadRequest, "not_connected", err.Error())
	}
	return l.Change(ctx, func() error { return keepAccount(ctx, l.Store(), account, layout) })
}
