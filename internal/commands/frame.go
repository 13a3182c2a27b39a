package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

// A frame is an order with the talk around it: "I can't see a thing in here | put the lights on | so I can read".
type frame struct{ preamble, order segment }

// framesOf lists the ways in which a text is one order, with nothing before or after it but its reason.
func framesOf(s segment) (frames []frame) {
	for start := range s {
		if !opensOrder(s, start) || !isPreamble(s[:start], s[start:]) {
			continue
		}
		end := start + 1
		for end < len(s) && !opensReason(s[start:end], s[end:]) {
			end++
		}
		if isReason(s[end:]) {
			frames = append(frames, frame{s[:start], s[start:end]})
		}
	}
	return frames
}

func opensOrder(s segment, i int) bool {
	t, body := s[i], s[i:].body()
	first, second := body.at(0), body.at(1)
	leads := first.role == verb || nounVerbs[first.text] == "set" || (first.text == "light" || first.is(particle, direction, degree, property)) && second.is(article, scope, pronoun)
	openers := s[i : len(s)-len(body)]
	switch {
	case len(body) == 0 || i > 0 && s[i-1].is(request, wish) || t.is(joiner, also) || openers.hasValue("passive") && !body.hasText("be"):
		return false
	case isStrayVerb(body):
		return i == 0 || len(openers) > 0
	case leads:
		// "The lights turn off" tells what they do, and "dim lights suit me" begins with an adjective.
		return (i == 0 || openers.hasValue("please") || body[1:].has(kind, name, pronoun, property, scope, place)) &&
			(len(openers) > 0 || !adjectives[first.text] || second.is(article, pronoun, particle, scope) || !body.has(unknown, verb) || len(body) <= 2)
	case openers.has(wish) || openers.hasValue("mind"):
		return first.role != unknown || second.is(kind, property)
	case i > 0:
		return len(body) <= 4 && first.is(kind, name, property, comparison, degree, colour, shade) && !body.has(unknown) && isTerse(body)
	}
	return s.hasValue("please") && !body.has(copula, unknown) || isTerse(body)
}

// isTerse tells an order with no verb: "lights off", "a little more light", "cosy lighting".
func isTerse(s segment) bool {
	for i, t := range s {
		switch t.role {
		case copula, participle, pronoun, state:
			return false
		case verb:
			if !adjectives[t.text] {
				return false
			}
		case unknown: // which may be the verb of a remark: "blue lights annoy me"
			if !s.at(i-1).is(particle, size, comparison) || t.plural || hasSuffix(t.text, "ed", "ing") {
				return false
			}
		default:
		}
	}
	return s[0].is(kind, name, place, property, comparison, direction, degree, colour, shade, vague, size, hint) || s[0].text == "some" || s.at(1).role == size
}

// isStrayVerb tells "ratchet the lights down", whose verb is unknown and matters little.
func isStrayVerb(s segment) bool {
	first := s[0]
	return first.role == unknown && s.at(1).is(article, scope) && s.has(particle, direction, colour) && !s[1:].has(unknown, verb, copula) &&
		!first.plural && !hasSuffix(first.text, "ed", "ing", "ly") && !talkingVerbs[first.text] && !doingVerbs[first.text] && !onlookingVerbs[first.text]
}

var onlookingVerbs = prose.Set("see saw seen watch notice found kept forgot enjoy dislike prefer want hung hang broke took brought")

var adjectives = prose.Set("dim lower dull light open slow close clean low bright dark soft warm cool")

var (
	// A statement of how things stand with the speaker or the room.
	statement = lazy.Regexp(`^(?:(?:it|there|that|they|nobody|no 1|we|everyone) (?:is|are)|its|i (?:am|can not|can barely|can hardly|have|feel|forgot|left|got|came|woke|need|want|wish|would like|like|love|prefer|think|hate|do not (?:like|need))|` +
		`we (?:have|need|want|can not|got)|my (?:eyes|head)|(?:way |far |a bit |a little )?too|not|very|can not|getting|going|feeling|leaving|(?:to )?save|for (?:the|a|my) (?:\pL+ )?(?:party|movie|film|mood)|let us (?:watch|read|sleep|relax|go)|` +
		`(?:(?:the|this|these|my|our|all the) )?(?:\pL+ ){1,3}(?:is|are|seems?|looks?|feels?|hurts?|too|not|no longer)) `)
	// These negate something other than the order.
	harmlessNegation = lazy.Regexp(`\b(?:can not (?:see|read|sleep|find|focus|concentrate|work|relax)|do not (?:like|need) (?:it|them|this|these|that|the|so|as|much)|` +
		`not (?:enough|\pL+ enough|needed|in use|sufficient|visible|there|home|using)|no longer needed|nobody is|no 1 is)\b`)
	harmlessTime = lazy.Regexp(`\b(?:it is (?:\pL+ )?(?:night|morning|evening|day|bedtime|time)(?: time)?|time (?:to|for)|(?:for|a|good) (?:the |\pL+ )?(?:night|evening|dinner)|(?:bed|sleep|nap|movie|party) time)\b`)
	// With no pause after them, only these plainly end a preamble. After others, the verb may be theirs: "I saw Sam turn it off".
	closers = prose.Set(`eyes eye head headache migraine sleep bed nap book outside enough anything thing needed energy electricity power asleep sleepy tired late
		done finished reading studying working leaving sleeping blinding gloomy dull dim boring see read party mood movie film tv page screen sufficient properly well clearly me much there`)
)

func isPreamble(s, order segment) bool {
	s = filter(s, func(t term) bool { return t.role != courtesy })
	if len(s) == 0 {
		return true
	}
	last := s[len(s)-1]
	switch {
	case last.is(kind, name) && order.has(pronoun) && !slices.ContainsFunc(s, func(t term) bool { return !t.is(article, place, scope, hint, kind, name) }):
		return true // "the lights, turn them off"
	case s.isQuestion() || !statement().MatchString(s.text()+" ") || !isReason(s) || slices.ContainsFunc(s, func(t term) bool { return t.asked }):
		return false
	case order[0].text == "so" && order.at(1).role == verb, order[0].role == verb && order.at(1).text == "them" && aboutLights(s) && last.role == unknown:
		return true
	case last.value == "reason" || closers[last.text] || last.value == "time":
		return true
	case last.is(subject, copula, preposition, article, wish, request, joiner, blocker, also):
		return false
	case order[0].pause || order[0].is(request, wish) || order[0].value == "please":
		return true
	case order[0].is(kind, name, property, colour):
		return last.is(scope, direction) && last.value != "all" && s.has(subject, copula, also)
	}
	return last.is(direction, scope, place, particle, kind, name, property, colour, state, degree, vague)
}

func opensReason(order, rest segment) bool {
	t, next := rest[0], rest.at(1)
	if len(order.body()) < 2 {
		return false
	}
	switch {
	case t.role == subject && order[len(order)-1].text != "room", t.role == wish && rest.has(direction), t.role == request && purposes[next.text], t.text == "than", t.text == "its" && next.is(also, direction):
		return true
	case t.text == "so" || t.text == "as" || t.text == "cause":
		return next.is(subject, wish) || next.text == "my" || next.text == "its"
	case t.text == "to":
		return next.role == unknown && (purposes[next.text] || rest.at(2).is(article, pronoun))
	case t.text == "for":
		return slices.ContainsFunc(rest[1:min(len(rest), 4)], func(t term) bool { return purposes[t.text] || t.role == vague })
	}
	return t.text == "my" && next.text == "eyes"
}

var purposes = prose.Set(`watch read relax save conserve work cook eat write focus help match suit create rest nap meditate find wake cooking working studying relaxing
	eating watching meditation guests kids baby movie movies film sleep date study christmas halloween festival celebration birthday`)

// isReason tells talk that cannot change what the order beside it means, or when.
func isReason(s segment) bool {
	text := harmlessTime().ReplaceAllString(harmlessNegation().ReplaceAllString(s.text(), "fine"), "fine")
	return !slices.ContainsFunc(tag(split(text), english()), func(t term) bool {
		return t.is(blocker, number, asking, joiner) || t.role == verb && verbFirst[t.value] || strings.HasPrefix(t.text, "not ")
	})
}
