package ear

import (
	"context"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/ear/steer"
	"github.com/sotto/sotto/internal/prose"
)

const (
	longestPiece = 20 * second // the recogniser loses its place in longer speech
	longPause    = 2 * second  // and tends to stop at such a pause

	fileBeam = 4
	liveBeam = 1

	// unsureBelow is the log probability under which what may be a command is read as carefully as a file.
	unsureBelow = -3.0

	// faintFloor is the log probability that words need when the detector was never sure of speech.
	faintFloor        = -1.0
	faintCommandFloor = -3.5 // noise is seldom read as a command
	faintSecondFloor  = -4.5 // and a second look has found it among all the commands

	readIntoNoise = "you" // what the recogniser makes of a sound with no words
)

// Transcribe returns the words in a recording of any length.
func (e *Ear) Transcribe(samples []float32, h Hints) (string, error) {
	c, err := e.detect(samples)
	if err != nil {
		return "", err
	}
	pieces := c.pieces()
	if len(pieces) > 1 {
		h.Answers = nil // an answer is all that was said, or it is none
	}
	var texts []string
	for _, piece := range pieces {
		words, err := e.recognise(context.Background(), piece, h, fileBeam)
		if err == nil && h.Grammar != nil && !words.Answer && !h.Grammar.Understands(words.Text) {
			words, err = e.commandOverSpeech(piece, words, h)
		}
		if err != nil {
			return "", err
		}
		texts = append(texts, words.Text)
	}
	if text := join(texts...); text != "" {
		return text, nil
	}
	return "", ErrSilent
}

// commandOverSpeech returns the command that a near voice gives over other speech, or else the words of the whole.
func (e *Ear) commandOverSpeech(c clip, whole steer.Result, h Hints) (steer.Result, error) {
	from, to, found, err := e.nearVoice(c, h.Voices)
	if err != nil || !found {
		return whole, err
	}
	command, err := e.commandIn(c, from, to, h, fileBeam)
	if command != "" {
		whole.Text = command
	}
	return whole, err
}

// commandIn returns the command in a stretch that stands out over other speech, if it holds one.
func (e *Ear) commandIn(c clip, from, to int, h Hints, beam int) (string, error) {
	h.overSpeech = true
	words, err := e.recognise(context.Background(), c.part(from-nearLead, to+nearTail), h, beam)
	if err == nil && !words.Answer {
		words.Text, err = e.reread(c.part(from-nearLead, to+rereadTail), words.Text, h, beam)
	}
	if err != nil || !h.Grammar.Understands(words.Text) {
		return "", err
	}
	return words.Text, nil
}

// pieces cuts a clip at its pauses into parts that the recogniser takes whole.
func (c clip) pieces() (pieces []clip) {
	for start := 0; start < len(c); start++ {
		if !c[start].voiced() {
			continue
		}
		c, start = c.part(start-leadIn, len(c)), min(start, leadIn)
		end := start
		for i := start; i < len(c) && i-end < longPause && end <= longestPiece; i++ {
			if c[i].voiced() {
				end = i + 1
			}
		}
		if end > longestPiece {
			end = c.breakIn(longestPiece/3, longestPiece*3/4)
		} else {
			end = min(end+leadIn, len(c))
		}
		pieces = append(pieces, c[:end])
		c, start = c[end:], -1
	}
	return pieces
}

// recognise reads one piece. What may be mere noise gives no words unless the recogniser is sure of them.
func (e *Ear) recognise(ctx context.Context, c clip, h Hints, beam int) (steer.Result, error) {
	if c.voiced() == 0 {
		return steer.Result{}, nil
	}
	utterance, err := e.recogniser.Encode(ctx, c.softened())
	if err != nil {
		return steer.Result{}, err
	}
	free, err := utterance.Read(beam)
	if err == nil && beam < fileBeam && h.Grammar != nil && free.Score < unsureBelow && c.duration() < shortTurn+time.Second {
		free, err = utterance.Read(fileBeam)
	}
	if err != nil || len(steer.Words(free.Text)) == 0 {
		return steer.Result{}, err
	}
	words, err := steer.Correct(utterance, free, steer.Expected{
		Name: h.Name, Answers: h.Answers, Phrases: h.Phrases, Grammar: h.Grammar, OverEcho: h.overEcho, OverSpeech: h.overSpeech, Closely: h.closely,
	})
	if err != nil || !words.Answer && (!c.clear() && !convinces(words, h) || prose.Letters(words.Text) == readIntoNoise) {
		return steer.Result{}, err
	}
	return words, nil
}

// convinces reports whether words can be believed of a sound that the detector was never sure of.
// A knock or a breath is often read, and with confidence, as one word such as "bye". A no is cheap to believe.
func convinces(words steer.Result, h Hints) bool {
	switch said := steer.Words(words.Text); {
	case words.Command && h.closely:
		return words.Score >= faintSecondFloor
	case words.Command:
		return words.Score >= faintCommandFloor && (h.Grammar == nil || isCommand(words.Text, h) || len(said) > 1)
	case len(said) == 1 && h.Grammar != nil && len(h.Answers) == 0 && steer.HasIdleWord(said, h.Name, h.Grammar):
		return approval.ClassifyAnswer(words.Text) == approval.No && words.Score >= faintFloor
	default:
		return words.Score >= faintFloor
	}
}

func join(texts ...string) string { return strings.Join(strings.Fields(strings.Join(texts, " ")), " ") }
