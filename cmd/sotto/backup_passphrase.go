package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/sotto/sotto/internal/backup"
)

const maxPassphraseBytes = 4 << 10

// A passphrase is never an argument, which other users and the shell's history would see.
type passphraseFlag struct {
	File string `name:"passphrase-file" placeholder:"FILE" help:"Read the passphrase from this file, instead of asking for it."`
}

func (f passphraseFlag) read(ctx context.Context, c *console) (backup.Passphrase, error) {
	if f.File == "" {
		return askPassphrase(ctx, c, "Passphrase: ")
	}
	file, err := os.Open(f.File)
	if err != nil {
		return backup.Passphrase{}, err
	}
	text, err := io.ReadAll(io.LimitReader(file, maxPassphraseBytes+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return backup.Passphrase{}, err
	} else if len(text) > maxPassphraseBytes {
		return backup.Passphrase{}, fmt.Errorf("%s is too long to be a passphrase", f.File)
	}
	return backup.ParsePassphrase(text)
}

// readNew has a typed passphrase typed twice.
func (f passphraseFlag) readNew(ctx context.Context, c *console) (backup.Passphrase, error) {
	first, err := f.read(ctx, c)
	if err == nil {
		err = first.CheckLength()
	}
	if err != nil || f.File != "" {
		return first, err
	}
	second, err := askPassphrase(ctx, c, "The same again: ")
	if err == nil && second != first {
		err = errors.New("the two passphrases differ")
	}
	return first, err
}

func askPassphrase(ctx context.Context, c *console, prompt string) (backup.Passphrase, error) {
	if !isTerminal(c) {
		return backup.Passphrase{}, errors.New("there is no terminal to ask for the passphrase: give --passphrase-file")
	}
	typed, err := askTerminal(ctx, c, prompt, (*term.Terminal).ReadPassword)
	if err != nil {
		return backup.Passphrase{}, err
	}
	return backup.ParsePassphrase([]byte(typed))
}

// askTerminal reads one line in raw mode, where Ctrl-C ends the reading, and always puts the terminal back.
func askTerminal(ctx context.Context, c *console, prompt string, read func(*term.Terminal, string) (string, error)) (string, error) {
	fd := int(os.Stdin.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, before) }()
	typed := make(chan string, 1)
	go func() {
		defer close(typed)
		if line, err := read(term.NewTerminal(struct {
			io.Reader
			io.Writer
		}{c.in, c.err}, ""), prompt); err == nil {
			typed <- line
		}
	}()
	select {
	case line, ok := <-typed:
		if ok {
			return line, nil
		}
	case <-ctx.Done():
	}
	return "", errors.New("cancelled")
}
