package matter

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

const (
	// lookEvery is the pause between looks at the folder, and the longest stretch of embedding without one.
	lookEvery = 2 * time.Second
	// A large or distant folder is looked at less often, so that this many times as long is spent resting.
	restRatio = 50
)

// An Embedder gives a passage's meaning.
type Embedder interface {
	Embed(string) (presence.Embedding, error)
}

// An Index holds what has been read of one folder. Search and Off may be called from anywhere;
// Refresh and Keep do the reading, and only one of them may run at a time.
type Index struct {
	folder   string
	store    *store.Store
	embedder Embedder

	loaded bool
	known  map[string][]byte // meanings by passage, for documents that are edited, renamed or half embedded

	mu       sync.RWMutex // the reader alone writes these
	entries  map[string]*entry
	looked   bool
	failure  error // why the folder or the store cannot be used
	wordless error // why passages cannot be embedded
}

// NewIndex reads nothing yet.
func NewIndex(folder string, s *store.Store, e Embedder) *Index {
	return &Index{folder: folder, store: s, embedder: e, entries: map[string]*entry{}, known: map[string][]byte{}}
}

// Refresh brings the index up to date. Off tells what went wrong.
func (x *Index) Refresh(ctx context.Context) {
	for more := true; more; {
		more, _ = x.step(ctx)
	}
}

// Keep follows the folder at low priority until ctx ends. It needs a goroutine of its own.
func (x *Index) Keep(ctx context.Context) {
	yieldToOthers()
	for ctx.Err() == nil {
		if more, listing := x.step(ctx); !more {
			select {
			case <-ctx.Done():
			case <-time.After(max(lookEvery, min(restRatio*listing, time.Minute))):
			}
		}
	}
}

// step reads what has changed, which words then find, and embeds for a while.
func (x *Index) step(ctx context.Context) (more bool, listing time.Duration) {
	err := x.load(ctx)
	if err == nil {
		listing, err = x.look(ctx)
	}
	if err == nil {
		more, err = x.embedUntil(ctx, time.Now().Add(max(lookEvery, 10*listing)))
	}
	x.change(func() { x.looked, x.failure = true, err })
	return more, listing
}

func (x *Index) load(ctx context.Context) error {
	if x.loaded {
		return nil
	}
	documents, err := x.store.Documents(ctx)
	if errors.Is(err, store.ErrDamaged) || slices.ContainsFunc(documents, func(d store.Document) bool { return d.Folder != x.folder }) {
		documents, err = nil, x.store.DeleteDocuments(ctx) // the files can give it all again
	}
	for _, d := range documents {
		e := newEntry(d)
		x.change(func() { x.entries[d.Name] = e })
	}
	x.loaded = err == nil
	return err
}

func (x *Index) embedUntil(ctx context.Context, deadline time.Time) (more bool, err error) {
	var wordless error
	defer func() { x.change(func() { x.wordless = wordless }) }()
	waiting := slices.DeleteFunc(x.snapshot(), func(e *entry) bool { return e.Meanings != nil || e.Skipped != "" })
	slices.SortStableFunc(waiting, func(a, b *entry) int { return a.passages - b.passages })
	for _, e := range waiting {
		texts := e.texts()
		for _, text := range texts {
			if x.known[text] != nil {
				continue
			}
			if x.known[text], wordless = x.embed(text); wordless != nil || ctx.Err() != nil {
				return false, ctx.Err()
			} else if time.Now().After(deadline) {
				return true, nil
			}
		}
		meanings := make([]byte, 0, len(texts)*dimensions)
		for _, text := range texts {
			meanings = append(meanings, x.known[text]...)
		}
		if err := x.put(ctx, e.with(meanings)); err != nil {
			return false, err
		}
	}
	x.known = map[string][]byte{}
	return false, nil
}

func (x *Index) embed(text string) ([]byte, error) {
	meaning, err := x.embedder.Embed(text)
	if err != nil {
		return nil, err
	} else if len(meaning) != dimensions {
		return nil, fmt.Errorf("the sentence model gives %d dimensions, not %d", len(meaning), dimensions)
	}
	return pack(meaning), nil
}

func (x *Index) put(ctx context.Context, e *entry) error {
	if err := x.store.PutDocument(ctx, e.Document); err != nil {
		return err
	}
	x.change(func() { x.entries[e.Name] = e })
	return nil
}

func (x *Index) change(f func()) {
	x.mu.Lock()
	defer x.mu.Unlock()
	f()
}

// snapshot returns the entries by name.
func (x *Index) snapshot() []*entry {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return slices.SortedFunc(maps.Values(x.entries), func(a, b *entry) int { return strings.Compare(a.Name, b.Name) })
}

type progress struct {
	reading           bool
	skipped           int
	failure, wordless error
}

func (x *Index) progress() progress {
	x.mu.RLock()
	defer x.mu.RUnlock()
	p := progress{reading: !x.looked, failure: x.failure, wordless: x.wordless}
	for _, e := range x.entries {
		if e.Skipped != "" {
			p.skipped++
		} else if e.Meanings == nil && x.wordless == nil {
			p.reading = true
		}
	}
	return p
}

// Off says what does not work, and why. It names no file or folder, since every member may read the status.
func (x *Index) Off() (lines []string) {
	p := x.progress()
	switch {
	case p.failure != nil:
		lines = append(lines, fmt.Sprintf("The matter cannot be kept current: %v", p.failure))
	case p.wordless != nil:
		lines = append(lines, fmt.Sprintf("The matter is searched by words alone: %v", p.wordless))
	case p.reading:
		lines = append(lines, "The matter is still being read")
	}
	if p.skipped > 0 {
		lines = append(lines, fmt.Sprintf("The matter skips %s: `sotto matter` lists them", english.Plural(p.skipped, "file", "")))
	}
	return lines
}
