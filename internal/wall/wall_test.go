package wall_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/household"
)

func TestOnlyAPairedWallFromOurOwnPageConnects(t *testing.T) {
	s := newStage(t, household.Senses{})
	for _, c := range []struct {
		query, origin string
		status        int
	}{
		{"", s.url, http.StatusUnauthorized},
		{"member=ada", s.url, http.StatusForbidden},
		{"room=office", "http://elsewhere.example", http.StatusForbidden},
	} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {c.origin}}}
		_, response, err := websocket.Dial(t.Context(), s.url+"/v1/wall?"+c.query, options) //nolint:bodyclose // Dial has closed it
		if err == nil || response.StatusCode != c.status {
			t.Errorf("%+v: %v", c, err)
		}
	}
	s.connect("room=attic").isClosedWith(4002)
}

func TestEachRoomsWallShowsAndSwitchesItsOwnRoom(t *testing.T) {
	s := newStage(t, household.Senses{})
	office, kitchen := s.connect("room=office"), s.connect("room=kitchen")
	s.types("unlock the front door")
	office.shows("Please approve")
	office.command(`{"deny": %q}`, office.now().state.Waiting[0].ID)
	office.shows("Nothing was done")
	kitchen.command(`{"press": "mic_off"}`)
	kitchen.shows(`"microphone":"off"`)
	if kitchen.has("front door") || office.has(`"microphone":"off"`) || !office.now().state.Practice {
		t.Errorf("the office has %s, and the kitchen %s", office.now().text, kitchen.now().text)
	}
	if len(s.eventsOf(event.Acted)) > 0 {
		t.Error("a denied request ran")
	}
}

func TestANewerWallReplacesTheOlderAndTheLastGivesTheDevicesBack(t *testing.T) {
	s := newStage(t, household.Senses{})
	older, newer := s.connect("room=office"), s.connect("room=office")
	if older.isClosedWith(4001); !s.isLent("office") || s.isLent("kitchen") {
		t.Error("the machine's own devices are not aside in just that room")
	}
	s.types("who am I?")
	newer.shows("You're Ada")
	close(s.revoked)
	newer.isClosedWith(-1)
	s.until("the devices are given back", func() bool { return !s.isLent("office") })
}

func TestAWallOutlastsARebuildButNotItsRoom(t *testing.T) {
	s := newStage(t, household.Senses{})
	b := s.connect("room=office&member=ada")
	s.types("I'm alone")
	s.types("what's my balance?")
	b.shows("dollars")
	s.rebuild()
	if b.shows(`"rebuilds":1`); b.has("dollars") || b.now().state.ShowInbox {
		t.Errorf("after the rebuild: %s", b.now().text)
	}
	s.types("who am I?")
	b.shows("You're Ada")
	s.setup.Config.Rooms = s.setup.Config.Rooms[1:]
	s.rebuild()
	b.isClosedWith(4002)
}

func TestMalformedMessagesEndTheConnection(t *testing.T) {
	s := newStage(t, household.Senses{})
	for _, send := range []func(*browser){
		func(b *browser) { b.command(`not JSON`) },
		func(b *browser) { b.command(`{"press": "allow"}`) },
		func(b *browser) { b.capture(9, 0, 1, []byte{0, 0}) },
		func(b *browser) { b.capture(sound, 0, 1, []byte{0}) },
		func(b *browser) { b.capture(sound, 0, 1, make([]byte, 10_000)) },
	} {
		b := s.connect("room=office")
		send(b)
		b.isClosedWith(websocket.StatusUnsupportedData)
	}
	b := s.connect("room=office")
	b.command(`{"deny": %q}`, strings.Repeat("x", 600<<10))
	s.until("an oversized message is refused", func() bool { return b.now().err != nil })
}
