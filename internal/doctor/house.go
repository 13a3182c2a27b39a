package doctor

import (
	"context"
	"fmt"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/store"
)

const (
	houseCheck    = "house"
	practiceHouse = "the practice house; `sotto connect home-assistant ADDRESS` connects a real one"
)

func (e examination) house(ctx context.Context, s *store.Store) {
	switch state, err := app.ExamineHouse(ctx, s); {
	case err != nil:
		e.found(houseCheck, Broken, err.Error())
	case state.Unsigned != "":
		e.found(houseCheck, Off, "the connection to "+state.Unsigned+" waits for an owner's passkey, under Connections")
	case state.Address == "":
		e.found(houseCheck, OK, practiceHouse)
	case state.Trouble != "":
		e.found(houseCheck, Off, state.Address+": "+state.Trouble)
	default:
		e.found(houseCheck, OK, fmt.Sprintf("Home Assistant at %s; exposed entities: %d", state.Address, state.Entities))
	}
}
