package ear

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/testkit"
)

// A timed event also has the stream time at which it came.
type timed struct {
	Event
	at time.Duration
}

// listen plays sound and then silence, and checks that every turn that starts also ends.
func listen(t *testing.T, e *Ear, h Hints, sound ...[]float32) (events []timed) {
	t.Helper()
	l, fed, open := e.NewListener(), 0, false
	for chunk := range slices.Chunk(append(slices.Concat(sound...), silence(1500*ms)...), 256) {
		fed += len(chunk)
		for _, event := range must(l.Feed(chunk, h)) {
			if open == (event.Kind == Started) {
				t.Errorf("%v came out of order", event.Kind)
			}
			open = event.Kind != Ended && event.Kind != Voided
			events = append(events, timed{event, audio.Duration(fed)})
		}
	}
	if open || l.Hearing() {
		t.Error("a turn never ended")
	}
	return events
}

func only(kind Kind, events []timed) []timed {
	return slices.DeleteFunc(slices.Clone(events), func(e timed) bool { return e.Kind != kind })
}

func (e timed) String() string {
	return fmt.Sprintf("[%v %v-%v %q %s %.2f]", e.Kind, e.Turn.Start, e.Turn.End, e.Turn.Text, e.Turn.Stamp.Band, e.Turn.Stamp.Score)
}

func untimed(events []Event) []Event {
	for i := range events {
		events[i].Turn.Stages = Stages{}
	}
	return events
}

func houseHints() Hints {
	return Hints{Name: "Jarvis", Phrases: housePhrases(), Complete: func(text string) bool {
		return strings.HasSuffix(plain(text), "kitchen") || strings.HasSuffix(plain(text), "front door")
	}}
}

func TestWholeCommandEndsSoon(t *testing.T) {
	t.Parallel()
	turns := only(Ended, listen(t, plainEar(t), houseHints(), file(t, "speech/home-commands/lock-the-front-door")))
	if len(turns) != 1 || plain(turns[0].Turn.Text) != "lock the front door" || turns[0].at-turns[0].Turn.End > 200*ms || !turns[0].Turn.Unstamped {
		t.Errorf("got %v", turns)
	}
}

func TestPausesWithinATurn(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		first, second string
		pause         time.Duration
	}{{"Turn off the lights.", "in the kitchen.", 600 * ms}, {"Jarvis.", "Lock the front door.", time.Second}} {
		turns := only(Ended, listen(t, anyEar(t), houseHints(), silence(time.Second), say(t, john, c.first), silence(c.pause), say(t, john, c.second)))
		if len(turns) != 1 || plain(turns[0].Turn.Text) != plain(c.first+" "+c.second) {
			t.Errorf("%q gave %v", c.first, turns)
		}
	}
}

func TestChunkSizeAndGap(t *testing.T) {
	t.Parallel()
	e, sound := anyEar(t), slices.Concat(say(t, john, "What time is it?"), silence(1500*ms))
	var small []Event
	for _, event := range listen(t, e, Hints{}, sound) {
		small = append(small, event.Event)
	}
	if whole := must(e.NewListener().Feed(sound, Hints{})); len(whole) != 3 || !reflect.DeepEqual(untimed(whole), untimed(small)) {
		t.Errorf("in one call %v, in many %v", whole, small)
	}
	l := e.NewListener()
	must(l.Feed(sound[:audio.Rate/2], Hints{}))
	if events := l.Gap(); len(events) != 1 || !errors.Is(events[0].Turn.Err, ErrGap) || l.Hearing() || l.Gap() != nil {
		t.Errorf("a gap gave %v", events)
	}
}

func TestQuietRoom(t *testing.T) {
	t.Parallel()
	l := anyEar(t).NewListener()
	room := hiss(10*time.Second, 0.001)
	if events := must(l.Feed(room, Hints{})); events != nil || !l.watch.Resting() || len(l.tape) > leadIn {
		t.Errorf("events %v, resting %v, %d frames kept", events, l.watch.Resting(), len(l.tape))
	}
	events := must(l.Feed(over(room, say(t, john, "Lock the front door."), time.Second, -20), Hints{}))
	if len(events) != 3 || plain(events[2].Turn.Text) != "lock the front door" {
		t.Errorf("quiet speech gave %v", events)
	}
	if turns := only(Ended, listen(t, anyEar(t), houseHints(), file(t, "noise/dishes"))); len(turns) > 0 {
		t.Errorf("dishes gave %v", turns)
	}
}

// unbroken is a recording with its pauses taken out, as if from a television.
func unbroken(e *Ear, row testkit.Row, length time.Duration) []float32 {
	speech := must(e.detect(read(row))).speech().samples()
	return slices.Repeat(speech, audio.Samples(length)/len(speech)+1)[:audio.Samples(length)]
}

func TestOverlongTurnIsVoided(t *testing.T) {
	t.Parallel()
	e := wholeEar(t)
	tv := unbroken(e, recordings(t, "librispeech-singles")[0], 63*time.Second)
	events := listen(t, e, Hints{}, tv, silence(time.Second), say(t, john, "What time is it?"))
	voided, ended := only(Voided, events), only(Ended, events)
	if len(voided) != 1 || !errors.Is(voided[0].Turn.Err, ErrTooLong) || len(ended) != 1 || plain(ended[0].Turn.Text) != "what time is it" {
		t.Errorf("got %v", events)
	}
}

func TestOneSpeakerIsNotSplit(t *testing.T) {
	t.Parallel()
	e, whole, members := wholeEar(t), 0, sample(readers(t), 6)
	for i, rows := range members {
		var h Hints
		if i%2 == 0 {
			h.Voices.Members = map[string]Profile{"ada": profileOf(e, rows)}
		}
		events := listen(t, e, h, opening(e, rows[7], 5*time.Second))
		if slices.ContainsFunc(events, func(e timed) bool { return e.Turn.SecondVoice }) {
			t.Logf("%s: %v", rows[7].File, only(Ended, events))
		} else {
			whole++
		}
	}
	atLeast(t, "sentences left whole", whole, len(members), 1)
}

func TestMemberOverTelevision(t *testing.T) {
	t.Parallel()
	e, strangers, found, members := wholeEar(t), recordings(t, "librispeech-singles"), 0, readers(t)
	tried := sample(numbers(len(members)/2), 2)
	for _, i := range tried {
		i *= 2
		h := Hints{Voices: Gallery{Members: map[string]Profile{"ada": profileOf(e, members[i])}}}
		const start, end = 2 * time.Second, 4 * time.Second
		sound := over(scaled(unbroken(e, strangers[i], 6*time.Second), -10), unbroken(e, members[i][6], end-start), start, 0)
		turns := only(Ended, listen(t, e, h, sound))
		if slices.ContainsFunc(turns, func(e timed) bool {
			return e.Turn.Stamp.Accepted() == "ada" && e.Turn.SecondVoice && (e.Turn.Start-start).Abs() < 400*ms && (e.Turn.End-end).Abs() < 400*ms
		}) {
			found++
		} else {
			t.Logf("%s: %v", members[i][6].File, turns)
		}
	}
	atLeast(t, "turns cut out within 0.4 s", found, len(tried), 0.8)
}

// wordEnd is where a word last comes within 20 dB of its mean level, which is sooner than the detector lets go.
func wordEnd(e *Ear, word []float32) time.Duration {
	c := must(e.detect(word))
	for least := c.power() / 100; c[len(c)-1].power < least; {
		c = c[:len(c)-1]
	}
	return c.duration()
}

func TestOwnVoiceAndInterruption(t *testing.T) {
	t.Parallel()
	e := wholeEar(t)
	own := must(e.Enrol(say(t, lj, "Good morning. The weather today is mild, with a light wind and some rain in the evening.")))
	h := Hints{Name: "Jarvis", Speaking: true, Voices: Gallery{Own: own}}
	echo := scaled(say(t, lj, "Your note says Jarvis start the dryer and then take the washing upstairs."), -10)
	for _, event := range listen(t, e, h, echo) {
		if event.Turn.Text != "" && !event.Turn.Own {
			t.Errorf("its own voice gave %v", event)
		}
	}
	stops := slices.DeleteFunc(recordings(t, "speech-commands"), func(r testkit.Row) bool { return r.Text != "stop" })
	heard, soon := 0, 0
	for i := 0; i < len(stops); i += 10 {
		const at = 1500 * ms
		stop := trimmed(e, read(stops[i]))
		partials := only(Partial, listen(t, e, h, over(echo, stop, at, 0)[:audio.Samples(at+1200*ms)]))
		if n := slices.IndexFunc(partials, func(e timed) bool { return plain(e.Turn.Text) == "stop" && !e.Turn.Own }); n >= 0 {
			heard++
			late := partials[n].at - at - wordEnd(e, stop)
			if t.Logf("reported %v after the word's end, in stream time", late); late <= 160*ms {
				soon++
			}
		} else {
			t.Logf("%s: %v", stops[i].File, partials)
		}
	}
	atLeast(t, `"stop" over the echo`, heard, len(stops)/10, 0.8)
	atLeast(t, "within 160 ms of its end", soon, len(stops)/10, 0.8)
}
