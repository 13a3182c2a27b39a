package commands

import (
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

// A Denial is a no to something that an agent wants.
type Denial struct {
	Outright bool   // it says "deny", and so can be about nothing else
	Reason   string // as it was written
}

const (
	denies  = `(?:deny|denied|reject|refuse|decline)(?: (?:it|that|this|them|both|all|the (?:request|call|command)))?`
	refuses = `(?:no way|no thanks|no thank you|nope|nah|no|never|absolutely not|(?:stop|cancel|abort|block)(?: it| that)?|` +
		`(?:don['’]?t|do not)(?: (?:do|allow) (?:it|that))?)`
	hesitation = `(?i)^\W*(?:(?:oh|um|uh|wait|hey|please|god)\W+)*`
)

var (
	outrightDenial = lazy.Regexp(hesitation + `(?:` + refuses + `\W+)*` + denies + `\b(?:\W+please)?(?s:(.*))`)
	plainDenial    = lazy.Regexp(hesitation + refuses + `(?:\W+` + refuses + `)*(?:\W+please)?(?s:($|\s*[,.;:!…—].*| because .*))`)
	// In "no force pushes" and "don't touch main" the first word is part of the reason.
	reasonedDenial = lazy.Regexp(hesitation + `(?:no|never|don['’]?t|do not) (\pL+)`)
	noDenial       = prose.Set("one problem idea worries wonder doubt matter need more longer kidding mind worry know forget you")
)

// Denies reads a text as the answer to an agent's request. "Stop the music" and "no idea" are none.
func Denies(text string) (d Denial, ok bool) {
	match := outrightDenial().FindStringSubmatch(text)
	if d.Outright = match != nil; match == nil {
		match = plainDenial().FindStringSubmatch(text)
	}
	if match != nil {
		d.Reason = strings.TrimSpace(strings.TrimLeft(match[1], " ,.;:!?…—"))
		return d, true
	}
	if match = reasonedDenial().FindStringSubmatch(text); match != nil && !noDenial[strings.ToLower(match[1])] {
		return Denial{Reason: strings.TrimSpace(text)}, true
	}
	return Denial{}, false
}

var allowing = lazy.Regexp(hesitation + `(?:(?:yes|yeah|ok|okay|sure)\W+)*(?:allow|approve)(?:e?d)?(?: (?:it|that|this|them))?(?: once| always)?` + thatsAll)

// Allows reports "allow it", which a question with a yes for its answer would not get.
func Allows(text string) bool { return allowing().MatchString(text) }
