package ear

import "context"

// until returns the same ear, whose stamps and judgements give up once ctx is done, so that a dropped draft stops costing at once.
func (e *Ear) until(ctx context.Context) *Ear {
	same := *e
	if e.judge != nil {
		same.judge = e.judge.Until(ctx)
	}
	if e.CanStamp() {
		same.embedder = e.embedder.Until(ctx)
	}
	return &same
}
