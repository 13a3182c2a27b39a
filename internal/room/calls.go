package room

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/conductor"
)

const (
	// A call waits this long at most for another room to finish the turn that it is hearing.
	claimTime = 500 * time.Millisecond
	// An answered call is remembered for a room whose ear is slow.
	answeredTime = time.Minute
	// Rooms that heard the same call pass each other a no for as long as an approval can wait.
	earshotTime = 3 * time.Minute
)

// calls lets only one room answer a call that several heard.
type calls struct {
	midTurn  map[*Room]bool
	waiting  []claim
	answered []claim
}

type claim struct {
	room *Room
	turn conductor.Turn
	made time.Time
}

func (c *calls) hearing(r *Room, midTurn bool) {
	if c.midTurn == nil {
		c.midTurn = map[*Room]bool{}
	}
	if c.midTurn[r] = true; !midTurn {
		delete(c.midTurn, r)
	}
}

func (c *calls) claim(r *Room, turn conductor.Turn) {
	c.waiting = slices.DeleteFunc(c.waiting, func(earlier claim) bool { return earlier.room == r })
	c.waiting = append(c.waiting, claim{r, turn, r.Loop.Now()})
}

// settle awards the waiting calls, at once unless some room may be about to make a better claim.
func (c *calls) settle(now time.Time) {
	if len(c.waiting) == 0 {
		return
	}
	overdue := now.Sub(c.waiting[0].made).Abs() >= claimTime
	var claims, contested []claim
	for _, next := range c.waiting {
		if !overdue && c.contests(next, now) {
			contested = append(contested, next)
		} else {
			claims = append(claims, next)
		}
	}
	c.waiting = contested
	c.answered = slices.DeleteFunc(c.answered, func(old claim) bool { return now.Sub(old.made).Abs() > answeredTime })
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(b.standing(now)-a.standing(now), cmp.Compare(b.turn.Stamp.Score, a.turn.Stamp.Score))
	})
	for _, next := range claims {
		i := slices.IndexFunc(c.answered, func(old claim) bool { return old.room != next.room && conductor.SameCall(old.turn, next.turn) })
		if i < 0 {
			c.answered = append(c.answered, next)
		} else {
			winner := c.answered[i].room
			winner.earshot[next.room], next.room.earshot[winner] = now, now
		}
		next.room.Handle(conductor.Awarded{Won: i < 0})
	}
}

// contests reports that a room in the middle of a turn could outrank a claim.
// Where its speaker holds authority, only another room in which they hold it could.
func (c *calls) contests(claim claim, now time.Time) bool {
	member := claim.turn.Stamp.Accepted()
	for other := range c.midTurn {
		if !claim.room.people.Holds(now, member) || other.people.Holds(now, member) {
			return true
		}
	}
	return false
}

// standing prefers the room where the speaker holds authority, and then the one that is surest of the voice.
func (c claim) standing(now time.Time) int {
	rank := int(c.turn.Stamp.Band)
	if c.room.people.Holds(now, c.turn.Stamp.Accepted()) {
		rank++
	}
	return rank
}

// passOn takes a no to the rooms within earshot, one of which may have answered in this room's place.
func (r *Room) passOn(no conductor.Objection) {
	byName := func(a, b *Room) int { return strings.Compare(a.Settings.Name, b.Settings.Name) }
	for _, other := range slices.SortedFunc(maps.Keys(r.earshot), byName) {
		if r.Loop.Now().Sub(r.earshot[other]) < earshotTime {
			other.Post(conductor.Objected(no))
		}
	}
}
