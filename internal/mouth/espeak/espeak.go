// Package espeak pronounces words by asking espeak-ng. That is under the GPL, so it runs as a separate program and is never linked.
package espeak

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/model"
)

// MaxBytes is the length of the longest text that espeak-ng reads as one line.
const MaxBytes = 990

const (
	patience = 10 * time.Second
	// One line of text may give several of phonemes. These raw phonemes, which no word has, mark the last.
	endOfAnswer = "[[ZxZxZxZx]]\n"
)

var (
	voiceName      = lazy.Regexp(`^[a-zA-Z][a-zA-Z0-9-]*$`)
	languageSwitch = lazy.Regexp(`\([a-z0-9-]+\)`)
)

// Find returns the path of the program.
func Find() (string, error) { return model.Program("espeak-ng") }

// A Pronouncer keeps one espeak-ng running, and replaces it if it dies. It is safe for concurrent use.
type Pronouncer struct {
	program, voice string

	mu      sync.Mutex
	running *process // nil once closed
}

// Start runs espeak-ng with one of its voices, such as "en-us".
func Start(voice string) (*Pronouncer, error) {
	if !voiceName().MatchString(voice) {
		return nil, fmt.Errorf("%q is not the name of an espeak-ng voice", voice)
	}
	program, err := Find()
	if err != nil {
		return nil, err
	}
	running, err := launch(program, voice)
	if err != nil {
		return nil, err
	}
	return &Pronouncer{program: program, voice: voice, running: running}, nil
}

// IPA returns the phonemes of a clause, without its punctuation. Whatever the text holds, it is only read as words.
func (p *Pronouncer) IPA(ctx context.Context, text string) (string, error) {
	if text = strings.Map(inert, text); len(text) > MaxBytes {
		return "", fmt.Errorf("a clause of %d bytes is too long to pronounce", len(text))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if p.running == nil {
		return "", errors.New("the voice is closed")
	}
	if phonemes, err := p.running.ask(text); err == nil {
		return phonemes, nil
	}
	p.running.stop()
	replacement, err := launch(p.program, p.voice)
	if err != nil {
		return "", err
	}
	p.running = replacement
	return replacement.ask(text)
}

// Close ends the program.
func (p *Pronouncer) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running != nil {
		p.running.stop()
		p.running = nil
	}
}

// inert blanks what espeak-ng would obey: raw phonemes, markup, embedded commands and line ends.
func inert(r rune) rune {
	if !unicode.IsPrint(r) || strings.ContainsRune("[]<>", r) {
		return ' '
	}
	return r
}

type process struct {
	command *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	end     string // how it writes endOfAnswer
}

func launch(program, voice string) (*process, error) {
	// Given no text, it answers line by line, and exits with Sotto when its input closes.
	command := exec.Command(program, "-q", "--ipa", "-b", "1", "-v", voice)
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("start espeak-ng: %w", err)
	}
	p := &process{command: command, in: in, out: bufio.NewReader(out)}
	err := p.exchange(endOfAnswer, func(line string) bool {
		p.end = line
		return line != ""
	})
	if err != nil {
		p.stop()
		return nil, fmt.Errorf("voice %s: %w", voice, err)
	}
	return p, nil
}

func (p *process) ask(text string) (string, error) {
	var words []string
	err := p.exchange(text+"\n"+endOfAnswer, func(line string) bool {
		if line == p.end {
			return true
		}
		words = append(words, strings.Fields(languageSwitch().ReplaceAllString(line, ""))...)
		return false
	})
	return strings.Join(words, " "), err
}

// exchange sends a request, and hands over the lines that come back until one is the last.
func (p *process) exchange(request string, isLast func(line string) bool) error {
	defer time.AfterFunc(patience, func() { _ = p.command.Process.Kill() }).Stop()
	_, err := io.WriteString(p.in, request)
	for err == nil {
		var line string
		if line, err = p.out.ReadString('\n'); err == nil && isLast(strings.TrimSpace(line)) {
			return nil
		}
	}
	return fmt.Errorf("espeak-ng stopped answering: %w", err)
}

func (p *process) stop() {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
}
