package backup

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sotto/sotto/internal/config"
)

const shortestPassphrase = 8

// A Passphrase encrypts and opens backups.
type Passphrase struct {
	text string
	work int
}

// ParsePassphrase reads one as it was typed or saved. The file's encoding, spaces around it and how its accents are composed do not count.
func ParsePassphrase(typed []byte) (Passphrase, error) {
	text := norm.NFC.String(strings.TrimSpace(config.PlainText(typed)))
	switch {
	case text == "":
		return Passphrase{}, errors.New("the passphrase is empty")
	case strings.ContainsAny(text, "\r\n"):
		return Passphrase{}, errors.New("a passphrase is one line, and this has several")
	case !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\ufffd"):
		return Passphrase{}, errors.New("the passphrase is not UTF-8 text")
	}
	return Passphrase{text, workFactor}, nil
}

// CheckLength refuses one that is too short for a new backup.
func (p Passphrase) CheckLength() error {
	if utf8.RuneCountInString(p.text) < shortestPassphrase {
		return fmt.Errorf("a passphrase needs at least %d characters: several random words are best", shortestPassphrase)
	}
	return nil
}
