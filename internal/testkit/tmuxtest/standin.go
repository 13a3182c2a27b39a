package tmuxtest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sotto/sotto/internal/agents/terminal/process"
)

const (
	optionsVariable = "SOTTO_STAND_IN"
	terminalFile    = "terminal.json"
	keysFile        = "keys"
	submittedFile   = "submitted"

	width   = 70
	foldsAt = 800
)

// The test binary is the stand-in too, so there is nothing to build.
func init() {
	if options := os.Getenv(optionsVariable); options != "" {
		var s standIn
		check(json.Unmarshal([]byte(options), &s.Options))
		s.run()
		os.Exit(0)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func create(name string) *os.File {
	file, err := os.Create(name)
	check(err)
	return file
}

type standIn struct {
	Options
	said, draft []rune
}

func (s *standIn) run() {
	check(json.NewEncoder(create(terminalFile)).Encode(process.Here(os.Getpid())))
	keys, submitted := bufio.NewReader(io.TeeReader(os.Stdin, create(keysFile))), create(submittedFile)
	cooked, err := term.MakeRaw(0)
	check(err)
	defer func() { check(term.Restore(0, cooked)) }()
	if !s.NoBrackets {
		fmt.Print("\x1b[?2004h")
		defer fmt.Print("\x1b[?2004l")
	}
	var pasting bool
	var typed time.Time
	for {
		if keys.Buffered() == 0 && !pasting {
			s.draw()
		}
		switch key, _, err := keys.ReadRune(); {
		case err != nil, key == '\x04':
			return
		case key == '\x1b':
			sequence, _ := keys.ReadString('~')
			pasting = sequence == "[200~"
		case key != '\r' || pasting:
			s.draft, typed = append(s.draft, key), time.Now()
			s.Menu = s.Menu || s.MenuAfterText
		case time.Since(typed) >= s.IgnoreEnter:
			_, err := fmt.Fprintln(submitted, string(s.draft))
			check(err)
			s.said, s.draft, s.Menu = s.draft, nil, s.MenuAfterSubmit
		}
	}
}

func (s *standIn) draw() {
	var rows []string
	if len(s.said) > 0 {
		rows = append(wrapped("", s.said), "", "Working on it.")
	}
	rows = append(rows, "╭"+strings.Repeat("─", width+4))
	switch {
	case s.Menu:
		rows = append(rows, "│ Do you want to proceed?", "│ ❯ 1. Yes", "│   2. Yes, and don't ask again", "│   3. No")
	case len(s.draft) == 0:
		rows = append(rows, "│ > \x1b[7mW\x1b[27;2mhat next?\x1b[0m")
	default:
		rows = append(rows, wrapped("│ ", s.draft)...)
	}
	fmt.Print("\x1b[H\x1b[2J", strings.Join(rows, "\r\n"), "\r\n╰", strings.Repeat("─", width+4), "\r\n")
}

func wrapped(side string, text []rune) (rows []string) {
	if len(text) > foldsAt {
		text = []rune("[Pasted text #1]")
	}
	sign := "> "
	for row := range slices.Chunk(text, width) {
		rows, sign = append(rows, side+sign+string(row)), "  "
	}
	return rows
}
