package spoken

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	maxTagBytes    = 256
	maxEntityBytes = 32
)

// silentTag matches the SSML and HTML tags that cannot carry a value. Any other tag is read as text.
// The first group holds the name of a tag that parts words.
var silentTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^</?(?:(speak|break|br|p|s|div|li|ul|ol|tr|td|h\d)|` +
		`say-as|prosody|emphasis|voice|lang|mark|sub|sup|w|a|b|i|u|em|strong|span|code|tt|small|big|font)` +
		`(?:\s+(?:time=["'][\d.]{1,5}m?s["']|xmlns=["']http://www\.w3\.org/2001/10/synthesis["']|` +
		`(?:strength|interpret-as|format|rate|pitch|volume|level|version|xml:lang)=["'][-+]?[\d.]{0,3}[-a-z%]{0,16}["']))*\s*/?>$`)
})

// readAs returns the size of the tag, entity or character that text starts with, and what it is read as.
// The size is 0 if that depends on text that has yet to come.
func readAs(text string, final bool) (size int, reading string) {
	var complete bool
	switch text[0] {
	case '<':
		size, reading, complete = tag(text)
	case '&':
		size, reading, complete = entity(text)
	default:
		complete = utf8.FullRuneInString(text)
	}
	if !complete && !final {
		return 0, ""
	}
	if size == 0 {
		_, size = utf8.DecodeRuneInString(text)
		reading = text[:size]
	}
	return size, reading
}

func tag(text string) (size int, reading string, complete bool) {
	if len(text) > 1 && text[1] != '/' && (text[1] >= utf8.RuneSelf || roles[text[1]] != letter) {
		return 0, "", true
	}
	end := strings.IndexAny(text[1:min(len(text), maxTagBytes)], "<>") + 1
	if end == 0 {
		return 0, "", len(text) >= maxTagBytes
	}
	if text[end] == '<' {
		return 0, "", true
	}
	match := silentTag().FindStringSubmatchIndex(text[:end+1])
	switch {
	case match == nil:
		return 0, "", true
	case match[2] >= 0:
		return end + 1, " ", true
	}
	return end + 1, string(rune(invisible)), true
}

func entity(text string) (size int, reading string, complete bool) {
	size = 1
	for size < min(len(text), maxEntityBytes) && inEntity(text[size]) {
		size++
	}
	complete = size < len(text)
	if complete && text[size] == ';' {
		size++
	} else if !strings.HasPrefix(text, "&#") {
		return 0, "", complete
	}
	if reading = html.UnescapeString(text[:size]); reading == text[:size] {
		return 0, "", complete
	}
	return size, reading, complete
}

func inEntity(c byte) bool {
	return c == '#' || c < utf8.RuneSelf && (roles[c] == letter || roles[c] == digit)
}
