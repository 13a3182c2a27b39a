package dictation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/privacy"
)

const (
	// News waits this long for more of the same burst.
	burstTime = 2 * time.Second
	// After telling news, the herald keeps the next for this long.
	restTime = 20 * time.Second
	// News that no room was free for is dropped after this long.
	staleTime = 2 * time.Minute

	longestWish = 16 // words
	mostTold    = 3  // runs in one notice
)

// A Herald tells owners what their agents want and have done. It is called on the loop.
type Herald struct {
	desk  *desk.Desk
	rooms []*room.Room

	announced map[string]bool // by request, while it is held
	news      []news          // the latest of each run
	told      time.Time
}

type news struct {
	notice desk.Notice
	at     time.Time
}

// NewHerald returns a herald that speaks in these rooms.
func NewHerald(d *desk.Desk, rooms []*room.Room) *Herald { return &Herald{desk: d, rooms: rooms} }

// Note takes a notice from the desk.
func (h *Herald) Note(n desk.Notice, now time.Time) {
	if n.Kind != desk.NoticeFinished && n.Kind != desk.NoticeWaiting && (n.Kind != desk.NoticePaused || n.Text == "") {
		return
	}
	if i := slices.IndexFunc(h.news, func(old news) bool { return old.notice.Run.ID == n.Run.ID }); i >= 0 {
		h.news[i].notice = n
	} else {
		h.news = append(h.news, news{n, now})
	}
}

// Tick says what is due. Nothing is left with a busy room, where it might be out of date when its turn came.
func (h *Herald) Tick(now time.Time) {
	h.announceHeld()
	h.tellNews(now)
}

func (h *Herald) announceHeld() {
	held, announced := h.desk.Held(), map[string]bool{}
	var due []desk.Held
	for _, call := range held {
		if id := call.Request.ID; h.announced[id] {
			announced[id] = true
		} else if len(due) == 0 || due[0].Request.Approver == call.Request.Approver {
			due = append(due, call)
		}
	}
	if h.announced = announced; len(due) == 0 {
		return
	}
	owner := due[0].Request.Approver
	r := room.Of(owner, h.rooms)
	if !r.Free() {
		return
	}
	place := privacy.At(r.Pointer(owner))
	n := room.Notice{
		To: owner, AtLeast: privacy.Personal,
		Text: due[0].Run.Name + " wants to " + wish(due[0].Verdict.Reason) + ". Allow it " + place + ", or say no.",
		Cue:  "Something is waiting for approval.",
	}
	if len(due) > 1 {
		n.Text = fmt.Sprintf("Your agents are asking for %d things. Allow them %s, or say no.", len(due), place)
	}
	for _, call := range due {
		n.Held, h.announced[call.Request.ID] = append(n.Held, call.Request.ID), true
	}
	r.Notify(n, func(room.Fate) {})
}

// wish shortens what an agent wants, and never lets a part pass for the whole.
func wish(reason string) string {
	words := strings.Fields(cmp.Or(strings.TrimSpace(reason), "use a tool"))
	for i, word := range words {
		if len(word) > 2*longestWord {
			words[i] = "something with a long name"
		}
	}
	if len(words) > longestWish {
		return strings.Join(words[:longestWish], " ") + ", and more"
	}
	return strings.TrimSuffix(strings.Join(words, " "), ".")
}

func (h *Herald) tellNews(now time.Time) {
	if len(h.news) == 0 || now.Sub(h.news[0].at).Abs() < burstTime || now.Sub(h.told).Abs() < restTime {
		return
	}
	// An agent that is at work again has had its answer.
	runs := h.desk.Runs()
	h.news = slices.DeleteFunc(h.news, func(n news) bool {
		return now.Sub(n.at).Abs() > staleTime || slices.ContainsFunc(runs, func(r desk.Run) bool {
			return r.ID == n.notice.Run.ID && (r.State == desk.Working || r.State == desk.Holding)
		})
	})
	if len(h.news) == 0 {
		return
	}
	owner := cmp.Or(h.news[0].notice.Run.Owner, h.firstOwner())
	r := room.Of(owner, h.rooms)
	if !r.Free() {
		return
	}
	var lines []string
	for _, n := range h.news[:min(len(h.news), mostTold)] {
		lines = append(lines, n.notice.Run.Name+happened[n.notice.Kind])
	}
	if len(h.news) == 1 {
		lines = append(lines, Summary(h.news[0].notice.Text))
	} else if len(h.news) > mostTold {
		lines = append(lines, "There is more in the control panel.")
	}
	n := room.Notice{To: owner, AtLeast: privacy.Personal, Text: strings.TrimSpace(strings.Join(lines, " ")), Cue: "An agent is waiting."}
	h.news, h.told = nil, now
	r.Notify(n, func(room.Fate) {})
}

var happened = map[desk.NoticeKind]string{
	desk.NoticeFinished: " has finished.", desk.NoticeWaiting: " is waiting for you.", desk.NoticePaused: " has been paused.",
}

func (h *Herald) firstOwner() string {
	members := h.rooms[0].Members
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if members[name].Owner {
			return name
		}
	}
	return ""
}
