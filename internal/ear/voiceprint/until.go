package voiceprint

import "context"

// Until returns the same embedder, which gives up once ctx is done.
func (e Embedder) Until(ctx context.Context) *Embedder {
	e.session = e.session.Until(ctx)
	return &e
}
