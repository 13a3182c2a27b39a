package faults

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/store"
)

// A promise is what the daemon has said of one thing in the agenda.
type promise struct {
	command     string
	least, most int // how many times it may be there
}

// A siege kills one household's daemon again and again, and remembers what each life acknowledged.
type siege struct {
	*household
	house  *witness
	random *rand.Rand

	promises      map[string]*promise // by a word that only that thing has
	levels        []int               // the lamp's, as acknowledged or witnessed
	unanswered    int                 // the level that was asked for when the daemon died, or 0
	microphoneOff bool
	acknowledged  int
}

// TestKills takes SOTTO_KILLS and SOTTO_SEED. The seed fixes the commands and the delays, though not the scheduler.
func TestKills(t *testing.T) {
	t.Parallel()
	kills, seed := must(strconv.Atoi(cmp.Or(os.Getenv("SOTTO_KILLS"), "15"))), must(strconv.ParseUint(cmp.Or(os.Getenv("SOTTO_SEED"), "1"), 10, 64))
	s := &siege{household: newHousehold(t, t.TempDir(), noDevices+noChat), promises: map[string]*promise{}}
	s.house = s.connectWitness()
	var starting, cutOff, cutOffAfterCall int
	known := map[string]bool{}
	for life := range kills {
		s.random = rand.New(rand.NewPCG(seed, uint64(life)))
		if life%10 == 5 {
			starting++
			s.launch()
			time.Sleep(s.upTo(150 * time.Millisecond))
		} else {
			s.live(life)
		}
		s.kill()
		for _, request := range s.audit() {
			if !known[request] {
				known[request] = true
				if cutOff++; s.house.ranUnder(request) {
					cutOffAfterCall++
				}
			}
		}
	}
	s.restart()
	s.stop()
	if open := s.audit(); len(open) > 0 {
		t.Errorf("%d actions have no outcome after a restart", len(open))
	}
	for _, e := range s.ledger() {
		if e.Kind == store.KindAllowed && known[e.Request] && s.inbox(fmt.Sprintf("entry %d of", e.ID)) == 0 {
			t.Errorf("Ada was never told of entry %d", e.ID)
		} else if e.Kind != store.KindAllowed && known[e.Request] != (e.Cause == store.CauseUnknown) {
			t.Errorf("cut off: %v, and the ledger has %+v", known[e.Request], e)
		}
	}
	if cutOffAfterCall == 0 {
		t.Error("no kill fell between a call and its result")
	}
	t.Logf("%d kills: %d soon after a launch, %d between a ledger entry and its result (%d with the call known to have reached the house); %d commands acknowledged",
		kills, starting, cutOff, cutOffAfterCall, s.acknowledged)
}

func (w *witness) ranUnder(request string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Contains(w.requests, request)
}

func (s *siege) upTo(d time.Duration) time.Duration { return time.Duration(s.random.Int64N(int64(d))) }

func (s *siege) restart() {
	s.start()
	if s.microphoneOff && s.status().Rooms[0].Microphone != "off" {
		s.fail("the microphone came back on")
	}
}

// live gives commands until the daemon dies, a random time after a random one of them.
// In one life of 20 it dies as the house gets a call, so that even a short run has such a death.
func (s *siege) live(life int) {
	s.restart()
	process, last, delay, work := s.process.Process, s.random.IntN(8), s.upTo(20*time.Millisecond), s.upTo(5*time.Millisecond)
	s.house.behave(func() conduct {
		if time.Sleep(work); life%20 == 0 {
			_ = process.Kill()
			return hang
		}
		return answer
	})
	for step := 0; ; step++ {
		if step == last && life%20 != 0 {
			time.AfterFunc(delay, func() { _ = process.Kill() })
		}
		if !s.command() {
			return
		}
		s.acknowledged++
	}
}

func (s *siege) command() (acknowledged bool) {
	switch s.random.IntN(7) {
	case 0:
		return s.keep("add %s to the shopping list", "remove %s from the shopping list")
	case 1:
		return s.keep("set a timer for 9 hours called %s", "cancel the %s timer")
	case 2:
		return s.keep("remember that the boat is called %s", "")
	case 3:
		if s.microphoneOff {
			s.microphoneOff = false
			return s.press(s.ada, "pause") == nil
		}
		s.microphoneOff = s.press(s.anyone, "mic_off") == nil
		return s.microphoneOff
	}
	s.unanswered = 1 + len(s.levels)%100
	if !s.order(setLamp(s.unanswered)) {
		return false
	}
	s.levels, s.unanswered = append(s.levels, s.unanswered), 0
	return true
}

// keep adds one thing to the agenda or, once there are several of its kind, erases the oldest.
func (s *siege) keep(command, erase string) (acknowledged bool) {
	var kept []string
	for word, p := range s.promises {
		if p.command == command && p.least > 0 {
			kept = append(kept, word)
		}
	}
	if erase != "" && len(kept) >= 8 {
		oldest := slices.Min(kept)
		s.promises[oldest].least = 0
		if acknowledged = s.order(fmt.Sprintf(erase, oldest)); acknowledged {
			s.promises[oldest].most = 0
		}
		return acknowledged
	}
	word := "zq" + strings.Map(func(digit rune) rune { return 'k' + digit - '0' }, fmt.Sprintf("%05d", len(s.promises)))
	p := &promise{command: command, most: 1}
	s.promises[word] = p
	if acknowledged = s.order(fmt.Sprintf(command, word)); acknowledged {
		p.least = 1
	}
	return acknowledged
}

func (s *siege) order(text string) (acknowledged bool) {
	err := s.say(text)
	if err != nil {
		_ = s.process.Process.Kill() // it is dying, and what it has already said still counts
	}
	for e := s.next(); e != nil; e = s.next() {
		switch e["event"] {
		case "acted":
			return true
		case "asked", "failed", "refused":
			s.fail("%q was not done", text)
		}
	}
	return false
}

// audit checks the promises against the disk and the witness, and returns the requests that have no outcome yet.
func (s *siege) audit() (open []string) {
	if saw := s.house.saw(); len(saw) > len(s.levels) && s.unanswered != 0 {
		s.levels, s.unanswered = append(s.levels, s.unanswered), 0
	}
	s.house.mustHaveSeen(s.levels...)

	var agenda strings.Builder
	s.read(func(kept *store.Store) {
		rows, damaged, err := store.Agenda[struct{ Text string }](s.t.Context(), kept)
		if check(err); len(damaged) > 0 {
			s.fail("damaged rows: %v", damaged)
		}
		fmt.Fprint(&agenda, rows)
	})
	unrecorded := 0
	for word, p := range s.promises {
		n := strings.Count(agenda.String(), word)
		if n < p.least || n > p.most {
			s.fail("%q is kept %d times, want %d to %d", fmt.Sprintf(p.command, word), n, p.least, p.most)
		}
		p.least, p.most = n, n // what was in doubt must now stay as it is
		unrecorded += n
	}
	adds := map[string]bool{"list.add": true, "timer.start": true, "memory.add": true}
	for _, e := range s.ledger() {
		if open = slices.DeleteFunc(open, func(request string) bool { return request == e.Request }); e.Kind == store.KindAllowed {
			if open = append(open, e.Request); adds[e.Type] {
				unrecorded--
			}
		}
	}
	if unrecorded > 0 {
		s.fail("%d things were kept without a ledger entry", unrecorded)
	}
	return open
}
