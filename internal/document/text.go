package document

import (
	"bytes"
	"context"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

func readText(_ context.Context, data []byte) ([]string, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	pages, err := paginate(text)
	for i, page := range pages {
		pages[i] = unwrap(page)
	}
	return pages, err
}

func readMarkdown(ctx context.Context, data []byte) ([]string, error) {
	pages, err := readText(ctx, data)
	links := regexp.MustCompile(`!?\[([^\[\]\n]*)\]\([^()\s]*\)`)
	marks := regexp.MustCompile("(?m)^ *(?:#{1,6} |>+ ?|[-*+] |[-=*_|: ]{3,}$|\\|)|\\| *$|\\*\\*|`+|<!--.*?-->")
	emphasis := regexp.MustCompile(`(^|[\s(])(?:\*([^\s*][^*\n]*)\*|__?([^\s_][^_\n]*)__?\b)`)
	for i, page := range pages {
		pages[i] = emphasis.ReplaceAllString(marks.ReplaceAllString(links.ReplaceAllString(page, "$1"), ""), "$1$2$3")
	}
	return pages, err
}

// decode gives UTF-8 with plain line feeds.
func decode(data []byte) ([]byte, error) {
	decoder := utf.BOMOverride(guess(data).NewDecoder())
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		decoder = utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM).NewDecoder()
	}
	text, _, err := transform.Bytes(decoder, data)
	noise := 0
	for _, r := range string(text) {
		if r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) {
			noise++
		}
	}
	if err != nil || noise > 2+len(text)/50 {
		return nil, ErrDamaged
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), nil
}

// guess names the encoding of a text that has no byte order mark.
func guess(data []byte) encoding.Encoding {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0]+zeros[1] > len(data)/4 {
		return utf.UTF16(zeros[1] > zeros[0], utf.IgnoreBOM)
	}
	wellFormed := 0
	for _, r := range string(data) {
		if r == utf8.RuneError {
			wellFormed--
		} else if r >= utf8.RuneSelf {
			wellFormed++
		}
	}
	if wellFormed < 0 && !utf8.Valid(data) {
		return charmap.Windows1252
	}
	return utf.UTF8
}

// unwrap joins the lines that were broken only because they had reached the margin.
func unwrap(page string) string {
	const narrowest, widest = 45, 130 // of a line that reaches a margin
	margin := 0
	for line := range strings.SplitSeq(page, "\n") {
		if len(line) <= widest {
			margin = max(margin, len(line))
		}
	}
	var b strings.Builder
	b.Grow(len(page))
	for {
		line, rest, more := strings.Cut(page, "\n")
		if !more {
			b.WriteString(line)
			return b.String()
		}
		next, _, _ := strings.Cut(rest, "\n")
		line, next, page = strings.TrimSpace(line), strings.TrimSpace(next), rest
		first, _ := utf8.DecodeRuneInString(next)
		word, _, _ := strings.Cut(next, " ")
		full := len(line) >= narrowest && len(line)+len(word) >= margin*4/5 && !strings.ContainsAny(line[len(line)-1:], ".!?:|") && line[0] != '#'
		continues := unicode.IsLetter(first) || unicode.IsDigit(first) || unicode.Is(unicode.Sc, first)
		b.WriteString(line)
		if full && continues || unicode.IsLower(first) && len(line) >= narrowest/2 && line[0] != '#' {
			b.WriteByte(' ')
		} else {
			b.WriteByte('\n')
		}
	}
}
