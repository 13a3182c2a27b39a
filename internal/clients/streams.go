package clients

import (
	"crypto/rand"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/sotto/sotto/privacy"
)

const (
	maxStreams = 256
	streamIdle = 5 * time.Minute
)

// Errors about streams.
var (
	ErrNoStream       = errors.New("no such stream: it has ended, or was idle for 5 minutes")
	ErrTooManyStreams = errors.New("this client already has 256 streams open")
)

type streams struct {
	mu   sync.Mutex
	open map[string]*stream
}

type stream struct {
	used    time.Time // under streams.mu
	writing sync.Mutex
	*privacy.Stream
}

func (s *stream) idle(now time.Time) bool { return now.Sub(s.used) >= streamIdle }

func (s *streams) dropIdle(now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.open, func(_ string, one *stream) bool { return one.idle(now) })
}

func (s *streams) use(now time.Time, id string, last bool) (*stream, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	one := s.open[id]
	if one == nil || one.idle(now) {
		return nil, ErrNoStream
	}
	if one.used = now; last {
		delete(s.open, id)
	}
	return one, nil
}

// OpenStream starts checking a reply that arrives in pieces.
func (c *Client) OpenStream(sources ...privacy.Source) (id string, err error) {
	s := &c.streams
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.open) >= maxStreams {
		return "", ErrTooManyStreams
	}
	if s.open == nil {
		s.open = map[string]*stream{}
	}
	id = rand.Text()
	s.open[id] = &stream{used: c.Now(), Stream: c.Privacy.Stream(sources...)}
	return id, nil
}

// WriteStream adds a piece. Until the end, only the decision's Say is set. An error ends the stream.
func (c *Client) WriteStream(id, text string, a privacy.Audience, end bool) (privacy.Decision, error) {
	s, err := c.streams.use(c.Now(), id, end)
	if err != nil {
		return privacy.Decision{}, err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	var rest privacy.Decision
	say, err := s.Write(text, a)
	if err == nil && end {
		rest, err = s.Close(a)
	}
	if err != nil {
		_ = c.DropStream(id) // it may be gone already
		return privacy.Decision{}, err
	}
	if rest.Say = say + rest.Say; rest.SendToPhone != "" {
		rest.Undelivered = say + rest.Undelivered
	}
	return rest, nil
}

// DropStream forgets a stream and whatever it held back.
func (c *Client) DropStream(id string) error {
	_, err := c.streams.use(c.Now(), id, true)
	return err
}
