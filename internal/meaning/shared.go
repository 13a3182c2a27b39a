package meaning

import (
	"errors"
	"sync"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/presence"
)

var errClosed = errors.New("the sentence model is closed")

// copies holds the one model of each library that has users.
var copies = struct {
	sync.Mutex
	of map[*model.Library]*lazy
}{of: map[*model.Library]*lazy{}}

type lazy struct {
	users   int // guarded by copies
	loading sync.Mutex
	model   *Model
}

// A Shared is one user's hold on a library's model, of which a process loads a single copy, when it is first needed.
// It is safe for concurrent use.
type Shared struct {
	lib  *model.Library
	open sync.RWMutex
	lazy *lazy // nil once closed
}

// Share loads nothing yet. A nil library has no model.
func Share(lib *model.Library) *Shared {
	copies.Lock()
	defer copies.Unlock()
	if copies.of[lib] == nil {
		copies.of[lib] = &lazy{}
	}
	copies.of[lib].users++
	return &Shared{lib: lib, lazy: copies.of[lib]}
}

// Embed is Model.Embed. It fails with model.ErrMissing until the model has been downloaded.
func (s *Shared) Embed(text string) (presence.Embedding, error) {
	s.open.RLock()
	defer s.open.RUnlock()
	if s.lazy == nil {
		return nil, errClosed
	}
	m, err := s.lazy.load(s.lib)
	if err != nil {
		return nil, err
	}
	return m.Embed(text)
}

func (l *lazy) load(lib *model.Library) (_ *Model, err error) {
	l.loading.Lock()
	defer l.loading.Unlock()
	if lib == nil {
		return nil, model.ErrMissing
	}
	if l.model == nil {
		l.model, err = Load(lib)
	}
	return l.model, err
}

// Close lets go. The last user to do so frees the model.
func (s *Shared) Close() {
	s.open.Lock()
	defer s.open.Unlock()
	if s.lazy == nil {
		return
	}
	copies.Lock()
	defer copies.Unlock()
	if s.lazy.users--; s.lazy.users == 0 {
		delete(copies.of, s.lib)
		if s.lazy.model != nil {
			s.lazy.model.Close()
		}
	}
	s.lazy = nil
}
