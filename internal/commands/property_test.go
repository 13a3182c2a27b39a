package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

var orders = []string{
	"turn off the lights", "unlock the front door", "open the garage door", "dim the kitchen lights to fifty percent",
	"switch on the yard gate", "disarm the alarm", "send fifty dollars to sam", "start the vacuum", "make the lights red",
}

func changesSomething(u Understanding) bool {
	return slices.ContainsFunc(u.Actions, func(a approval.Action) bool { return a.Type != "house.get_state" })
}

func TestANegationConditionOrTimeAnywhereStopsAnOrder(t *testing.T) {
	p := New(largeHouse(t), Options{Bank: true})
	blockers := []string{"don't", "never", "not", "unless", "if", "tomorrow", "later", "at 7:15", "in ten minutes", "he said", "when", "except"}
	rapid.Check(t, func(t *rapid.T) {
		words := strings.Fields(rapid.SampledFrom(orders).Draw(t, "order"))
		blocker := rapid.SampledFrom(blockers).Draw(t, "blocker") + rapid.SampledFrom([]string{"", ",", "."}).Draw(t, "mark")
		text := strings.Join(slices.Insert(words, rapid.IntRange(0, len(words)).Draw(t, "at"), blocker), " ")
		if u := p.Understand(text, Context{Room: "office"}); changesSomething(u) {
			t.Fatalf("%q gave %q", text, show(u))
		}
	})
}

func TestCaseAndPunctuationChangeNothing(t *testing.T) {
	p := New(largeHouse(t), Options{Bank: true})
	rapid.Check(t, func(t *rapid.T) {
		order := rapid.SampledFrom(orders).Draw(t, "order")
		text := ""
		for w := range strings.FieldsSeq(order) {
			text += rapid.SampledFrom([]string{w, strings.ToUpper(w)}).Draw(t, "case") + rapid.SampledFrom([]string{" ", " ", ", ", ". ", "\u00a0"}).Draw(t, "gap")
		}
		want, got := p.Understand(order, Context{Room: "office"}), p.Understand(text, Context{Room: "office"})
		if want.Actions == nil || show(got) != show(want) {
			t.Fatalf("%q gave %q, want %q", text, show(got), show(want))
		}
	})
}

func TestAnyWordsGiveSoundActionsOrAQuestionButNotBoth(t *testing.T) {
	p := New(largeHouse(t), Options{Bank: true, Mail: true})
	pool := strings.Fields(strings.Join(orders, " ") + " jarvis , ? and it 1 $ 7:30 lava play song on in")
	for _, e := range slices.Concat(grammar, operations, values, devices) {
		pool = append(pool, strings.Split(e.phrases, ",")[0])
	}
	rapid.Check(t, func(t *rapid.T) {
		var u Understanding
		for range 50 {
			words := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(pool), rapid.SampledFrom(pool), rapid.SampledFrom(orders), rapid.StringN(0, 3, -1)), 0, 5)
			text, previous := strings.Join(words.Draw(t, "words"), " "), u
			u = p.Understand(text, Context{Room: "office", Previous: &previous})
			for _, a := range u.Actions {
				if _, err := a.Hash(); err != nil || u.Question != "" {
					t.Fatalf("%q gave %q: %v", text, show(u), err)
				}
			}
			if rest, _ := Called(text, "Jarvis"); len(rest) > len(text) || p.Complete(text) && Control(text) == Alone && AsksToAct(text) {
				t.Fatalf("%q is misread", text)
			}
		}
	})
}

func TestNumbersAsWords(t *testing.T) {
	for text, want := range map[string]string{
		"twenty-five": "25", "a hundred and one": "101", "two thousand seven hundred": "2700", "twenty seven hundred": "2700",
		"one thousand and five": "1005", "seven thirty": "7 30", "twenty point five": "20.5", "five and six": "5 and 6",
		"$1,200.50": "1200.50 dollars", "50%": "50 percent", "２０": "2 0", "one million two thousand": "1002000",
	} {
		if got := sentence(split(text)); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func houseOf(t testing.TB, devices int) *Parser {
	t.Helper()
	entities := slices.Clone(house.Practice().Entities())
	for i := len(entities); i < devices; i++ {
		domain := []string{"light", "switch", "lock", "fan"}[i%4]
		entities = append(entities, house.Entity{ID: fmt.Sprintf("%s.n%d", domain, i), Name: fmt.Sprintf("spare %s %d", domain, i), Area: fmt.Sprint("wing ", i/8)})
	}
	h, err := house.New(entities, nil)
	if err != nil {
		t.Fatal(err)
	}
	return New(h, Options{})
}

var everyday = []string{"turn off the lights", "dim the kitchen lights", "lock the front door", "turn on spare light 16", "tell me a joke"}

// Allocations stand in for time, which a busy machine cannot measure.
func TestALargeHouseCostsNoMore(t *testing.T) {
	cost := func(p *Parser) float64 {
		return testing.AllocsPerRun(5, func() {
			for _, text := range everyday {
				p.Understand(text, Context{Room: "office"})
			}
		})
	}
	if small, large := cost(houseOf(t, 20)), cost(houseOf(t, 2000)); large > small*1.1 {
		t.Errorf("%.0f allocations with 2,000 devices, %.0f with 20", large, small)
	}
}

func BenchmarkUnderstand(b *testing.B) {
	for _, devices := range []int{20, 2000} {
		p := houseOf(b, devices)
		b.Run(fmt.Sprint(devices), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				p.Understand(everyday[i%len(everyday)], Context{Room: "office"})
			}
		})
	}
}
