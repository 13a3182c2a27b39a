package approval

import (
	"encoding/binary"
	"slices"
	"strings"
)

const (
	challengeLength      = 3
	challengeRandomBytes = 4 * challengeLength
)

// challengeWords are everyday nouns of two or three syllables, with one spelling each and no
// near rhyme among them. None is a number, an answer, a command or a hint of anything private.
// Accounts remember places in this list, which therefore holds at most 256.
var challengeWords = strings.Fields(`
	airport animal apple autumn balloon banana basket bicycle biscuit blanket bottle bucket
	buffalo butterfly cabbage camera candle canyon captain carpet castle chicken chimney chocolate
	circle coffee cotton cousin crystal daisy diamond dinner dolphin dragon eagle elbow
	elephant engine evening farmer feather finger forest garden giant guitar
	hammer harvest helmet holiday honey island jacket journey jungle kitten ladder lemon
	library lion lizard machine magic market mirror monkey mountain museum music
	mushroom napkin needle ocean onion orange oyster painter palace paper peanut
	pencil penguin pepper piano picnic pigeon pillow planet pocket potato pudding pumpkin
	puzzle rabbit radio rainbow ribbon river saddle salad sandwich shadow shoulder silver
	soldier spider squirrel station statue sugar summer sunshine table teacher temple thunder
	tiger tractor trumpet tunnel turkey umbrella uncle valley velvet village violin volcano
	walnut winter yellow zebra`)

// newChallenge draws words that are not among the recent ones, so that a recording of earlier
// answers does not hold them. It returns the new list of recent words too.
func newChallenge(random, recent []byte, avoid int) (string, []byte) {
	avoid = min(avoid, len(challengeWords)/2)
	recent = slices.Clip(recent[max(0, len(recent)-avoid):])
	var taken [256]bool
	for _, place := range recent {
		taken[place] = true
	}
	free := make([]byte, 0, len(taken))
	for place := range challengeWords {
		if !taken[place] {
			free = append(free, byte(place))
		}
	}
	var words [challengeLength]string
	for i := range words {
		pick := int(binary.BigEndian.Uint32(random[4*i:]) % uint32(len(free)))
		words[i], recent = challengeWords[free[pick]], append(recent, free[pick])
		free = slices.Delete(free, pick, pick+1)
	}
	return strings.Join(words[:], " "), recent
}

var challengeFillers = strings.Fields("ah and er erm hmm oh ok okay please sure uh um yeah yes")

// repeats reports whether the speech is the challenge and nothing more, fillers aside.
// Spaces do not count, since a recogniser may write "rain bow".
func (s speech) repeats(challenge string) bool {
	words := slices.DeleteFunc(slices.Clone(s.words), func(word string) bool { return slices.Contains(challengeFillers, word) })
	return challenge != "" && strings.Join(words, "") == strings.ReplaceAll(challenge, " ", "")
}
