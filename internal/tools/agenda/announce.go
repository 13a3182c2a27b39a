package agenda

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/tools"
)

var fateLines = []struct {
	fate room.Fate
	line string
}{
	{room.Played, "Announced in "},
	{room.CutOff, "It was cut short in "},
	{room.TooPrivate, "It was too private to say in "},
	{room.KeptQuiet, "It's quiet hours, so it wasn't played in "},
	{room.Unplayed, "I couldn't play it in "},
}

// announce leaves the report for later, when it is known where the words were really played.
func (e *errand) announce() (tools.Result, error) {
	e.mu.Lock()
	from := e.roomNamed(e.Room)
	rooms := slices.DeleteFunc(slices.Clone(e.rooms), func(r *room.Room) bool {
		return e.Area == "" && r == from || e.Area != "" && !sameWords(r.Settings.Name, e.Area)
	})
	e.mu.Unlock()
	switch {
	case e.Text == "":
		return fail("I didn't catch what to announce.")
	case len(rooms) == 0 && e.Area != "":
		return fail("I have no speaker in that room, so nothing was announced.")
	case len(rooms) == 0:
		return fail("I have no other room to announce it in.")
	}
	notice := room.Notice{Text: sentence("Announcement: " + e.Text), Sources: e.Sources, Chime: true}
	e.parts.Loop.Post(func() {
		fates, left := map[room.Fate][]string{}, len(rooms)
		for _, r := range rooms {
			r.Notify(notice, func(fate room.Fate) {
				fates[fate] = append(fates[fate], "the "+r.Settings.Name)
				if left--; left == 0 {
					from.Notify(room.Notice{To: e.Member, Text: describeFates(fates), Kind: room.Answer}, func(room.Fate) {})
				}
			})
		}
	})
	result := tools.Result{Content: "It was handed to the rooms. Where it was played is reported separately."}
	if e.Member == "" {
		result.Say = result.Content // for the owner who allowed it
	}
	return result, nil
}

func describeFates(fates map[room.Fate][]string) string {
	var said []string
	for _, f := range fateLines {
		if rooms := fates[f.fate]; len(rooms) > 0 {
			said = append(said, f.line+prose.List(rooms, "and")+".")
		}
	}
	return strings.Join(said, " ")
}
