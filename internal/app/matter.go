package app

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/matter"
)

// matterPart keeps one index current, for as long as the folder and the store stay the same.
type matterPart struct {
	meanings *meaning.Shared
	store    *store.Store
	folder   string
	index    atomic.Pointer[matter.Index] // nil without a folder
	stop     func()
}

func newMatter(library *model.Library) *matterPart {
	return &matterPart{meanings: meaning.Share(library), stop: func() {}}
}

func (p *matterPart) Join(ctx context.Context, a *Assistant) ([]tools.Tool, error) {
	owners, err := a.owners(ctx)
	if err != nil {
		return nil, err
	}
	if a.Store != p.store || a.Config.Matter.Folder != p.folder {
		if err := p.follow(ctx, a); err != nil {
			return nil, err
		}
	}
	return []tools.Tool{matter.Tool{Index: p.index.Load(), Owners: owners}}, nil
}

func (p *matterPart) follow(ctx context.Context, a *Assistant) error {
	p.stop()
	p.index.Store(nil)
	if p.store, p.folder = a.Store, a.Config.Matter.Folder; p.folder == "" {
		return a.Store.DeleteDocuments(ctx)
	}
	index := matter.NewIndex(p.folder, a.Store, p.meanings)
	p.index.Store(index)
	if _, simulated := a.Loop.(*loop.Simulated); simulated { // where work takes no time
		index.Refresh(ctx)
	}
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var keeping sync.WaitGroup
	keeping.Go(func() { index.Keep(life) })
	p.stop = func() { cancel(); keeping.Wait() }
	return nil
}

func (p *matterPart) Off() []string {
	if index := p.index.Load(); index != nil {
		return index.Off()
	}
	return nil
}

func (p *matterPart) Close() {
	p.stop()
	p.meanings.Close()
}
