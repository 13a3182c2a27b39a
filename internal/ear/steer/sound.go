package steer

import (
	"strings"
)

// alike folds the letters a to z that are easily misheard for one another.
const alike = "apktafkaakklnnapkrstafasas"

// sound spells words coarsely, so that those which sound alike are spelt nearly alike.
func sound(words []string) (sounds []byte) {
	for _, word := range words {
		if len(word) > 3 && !strings.HasSuffix(word, "ee") {
			word = strings.TrimSuffix(word, "e")
		}
		start := len(sounds)
		for _, letter := range []byte(strings.ReplaceAll(word, "gh", "")) {
			if 'a' <= letter && letter <= 'z' {
				letter = alike[letter-'a']
			}
			if len(sounds) == start || sounds[len(sounds)-1] != letter {
				sounds = append(sounds, letter)
			}
		}
	}
	return sounds
}

// A line is the sound of each of several words.
type line [][]byte

func newLine(words []string) (l line) {
	for _, word := range words {
		l = append(l, sound(Words(word)))
	}
	return l
}

// An alignment is the edits that turn the words from one onwards into a beginning of the wanted sound.
type alignment struct{ errors, from int }

// find returns the run of whole words that is fewest edits from want; of equals, the longest.
func (l line) find(want []byte) (from, to, errors int) {
	row := make([]alignment, len(want)+1)
	errors = len(want)
	for w, word := range l {
		for i := range row {
			if w == 0 || i < row[i].errors {
				row[i] = alignment{i, w}
			}
		}
		for _, letter := range word {
			advance(row, letter, want)
		}
		if end := row[len(want)]; end.errors <= errors {
			from, to, errors = end.from, w+1, end.errors
		}
	}
	return from, to, errors
}

// distance is the number of edits between two sounds.
func distance(got, want []byte) int {
	row := make([]alignment, len(want)+1)
	for i := range row {
		row[i].errors = i
	}
	for _, letter := range got {
		advance(row, letter, want)
	}
	return row[len(want)].errors
}

// advance computes the next row of Levenshtein's table in place.
func advance(row []alignment, letter byte, want []byte) {
	diagonal := row[0]
	row[0].errors++
	for i, wanted := range want {
		best := diagonal
		if wanted != letter {
			best.errors++
		}
		for _, other := range [...]alignment{row[i], row[i+1]} {
			if other.errors++; other.errors < best.errors {
				best = other
			}
		}
		diagonal, row[i+1] = row[i+1], best
	}
}

// soundsLike reports whether heard sounds roughly like words, with nothing added. Whether each word
// is the right one is for the recogniser's score to say, which tells far better than spelling.
func soundsLike(heard, words []string) bool {
	got, want := sound(heard), sound(words)
	return len(got) <= len(want)+3 && 2*distance(got, want) <= len(want)
}
