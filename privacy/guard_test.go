package privacy_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/privacy"
)

var (
	alone   = privacy.Audience{Room: privacy.Alone}
	unknown = privacy.Audience{}
	others  = privacy.Audience{Room: privacy.Others}

	guard     = newGuard(privacy.Options{})
	saysDigit = regexp.MustCompile(`(?i)\pN|\b(zero|one|two|three|four|five|six|seven|eight|nine)\b`).MatchString
)

func newGuard(options privacy.Options) *privacy.Guard {
	g, err := privacy.New(options)
	if err != nil {
		panic(err)
	}
	return g
}

func check(t testing.TB, text string, a privacy.Audience, sources ...privacy.Source) privacy.Decision {
	t.Helper()
	d, err := guard.Check(text, a, sources...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAMarkdownEscapeGoesWithItsValue(t *testing.T) {
	if d := check(t, `Your balance is \$5,118.77.`, others); d.Say != "Your balance is on your phone." {
		t.Error(d.Say)
	}
}

func TestWhoMayHearWhat(t *testing.T) {
	replies := []string{"It is sunny.", "Sam's number is 555-0142.", "Your balance is $12.", "Your PIN is 4821."}
	for audience, most := range map[privacy.Audience]privacy.Level{
		alone:                                    privacy.Secret,
		unknown:                                  privacy.Personal,
		others:                                   privacy.Public,
		{Room: 9}:                                privacy.Public,
		{Room: privacy.Others, Headphones: true}: privacy.Secret,
		{Room: privacy.Alone, Discreet: true}:    privacy.Public,
		{Room: privacy.Others, SharesPersonal: true}:                 privacy.Personal,
		{Room: privacy.Others, SharesPersonal: true, Discreet: true}: privacy.Public,
	} {
		for level, text := range replies {
			d := check(t, text, audience)
			spoken := privacy.Level(level) <= most
			if d.Level != privacy.Level(level) || (d.Say == text) != spoken || (d.SendToPhone == text) == spoken {
				t.Errorf("%+v, %q: %+v", audience, text, d)
			}
		}
	}
}

func TestRedactionLeavesANaturalSentence(t *testing.T) {
	for text, want := range map[string]string{
		"Your balance is $5,118.77.":                      "Your balance is on your phone.",
		"You have $5,118.77 in savings":                   "You have a certain amount in savings. I've sent the details to your phone.",
		"$40 went to Sam. Anything else?":                 "A certain amount went to Sam. Anything else? I've sent the details to your phone.",
		"You owe five dollars and ten cents today.":       "You owe a certain amount today. I've sent the details to your phone.",
		"Call (415) 555-0142 after six.":                  "Call a private number after six. I've sent the details to your phone.",
		"Visit 12 Elm Street, Leeds LS1 4AB before noon.": "Visit a private address before noon. I've sent the details to your phone.",
		"Her address is sam dot lee at example dot com.":  "Her address is on your phone.",
		"The fare is $3. Your balance is $12.":            "The fare is $3. Your balance is on your phone.",
		"Sure, your PIN is 4821. Keep it safe.":           "Sure, I've sent that to your phone.",
		"Good morning. Your biopsy is back. It is bad.":   "Good morning. I've sent that to your phone.",
	} {
		d := check(t, text, others)
		if d.Say != want || d.SendToPhone != text {
			t.Errorf("%q became %q, want %q", text, d.Say, want)
		}
		if !strings.Contains(d.Undelivered, "Sorry") || strings.Contains(d.Undelivered, "sent") || strings.Contains(d.Undelivered, "on your phone") {
			t.Errorf("%q undelivered: %q", text, d.Undelivered)
		}
	}
}

func TestASourceSetsAFloor(t *testing.T) {
	const text = "Sure, all is well. Nothing to add."
	line, undelivered := guard.Withheld()
	for source, level := range map[privacy.Source]privacy.Level{
		privacy.OTP: privacy.Secret, privacy.Bank: privacy.Sensitive, privacy.Health: privacy.Sensitive,
		privacy.Matter: privacy.Sensitive, privacy.Email: privacy.Personal, privacy.Calendar: privacy.Personal,
		"bnak": privacy.Secret, "": privacy.Secret,
	} {
		if d := check(t, text, others, source); d.Level != level || d.Say != line || d.Undelivered != undelivered || d.SendToPhone != text {
			t.Errorf("%q in company: %+v", source, d)
		}
		if d := check(t, text, alone, source); d.Say != text {
			t.Errorf("%q alone: %+v", source, d)
		}
	}
	if _, err := privacy.ParseSource("bnak"); err == nil {
		t.Error("a mistyped tag was accepted")
	}
}

func TestTheOwnersTerms(t *testing.T) {
	g := newGuard(privacy.Options{Pointer: "your watch", Terms: []privacy.Term{
		{Text: "Project Nightjar"}, {Text: "Zoë", Level: privacy.Personal}, {Text: "Acme Co. merger", Level: privacy.Secret},
	}})
	for text, level := range map[string]privacy.Level{
		"PROJECT-nightjar slipped.": privacy.Sensitive, "It is zoe's turn.": privacy.Personal,
		"The Acme Co. merger is off.": privacy.Secret, "Proj\u200bect Night*jar* slipped.": privacy.Sensitive,
		"A zoetrope spins.": privacy.Public, "The project is late.": privacy.Public,
	} {
		d, _ := g.Check(text, others)
		if d.Level != level || level > privacy.Public && d.Say != "I've sent that to your watch." {
			t.Errorf("%q: %+v", text, d)
		}
	}
	for _, term := range []privacy.Term{{Text: " - "}, {Text: "x", Level: 9}} {
		if _, err := privacy.New(privacy.Options{Terms: []privacy.Term{term}}); err == nil {
			t.Errorf("%+v was accepted", term)
		}
	}
}

type classifierFunc func(string) (privacy.Level, error)

func (f classifierFunc) Classify(sentence string) (privacy.Level, error) { return f(sentence) }

func TestAClassifierOnlyRaises(t *testing.T) {
	g := newGuard(privacy.Options{Classifier: classifierFunc(func(sentence string) (privacy.Level, error) {
		switch {
		case strings.Contains(sentence, "expecting"):
			return privacy.Sensitive, nil
		case strings.Contains(sentence, "fails"):
			return privacy.Public, errors.New("no model")
		}
		return privacy.Public, nil
	})})
	for text, category := range map[string]privacy.Category{
		"Ada is **ex\u200bp\u0435<b>ct</b>&#105;ng**.": privacy.CategoryClassified,
		"Ada is expecting.":                            privacy.CategoryClassified, "This one fails.": privacy.CategoryUnchecked, "Your PIN is 4821.": privacy.CategoryCode,
	} {
		d, err := g.Check("Hello there. "+text, unknown)
		if err != nil || d.Say != "Hello there. I've sent that to your phone." || !slices.Contains(d.Categories, category) {
			t.Errorf("%q: %+v, %v", text, d, err)
		}
	}
}
