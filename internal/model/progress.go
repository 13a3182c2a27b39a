package model

import "github.com/vbauerster/mpb/v8"

// Watched returns the same library, which also tells watch how far each download has come.
func (l *Library) Watched(watch func(f File, done, total int64)) *Library {
	watched := *l
	watched.watch = watch
	return &watched
}

// A tracker shows one download's progress on its bar, and to the library's watcher.
type tracker struct {
	bar         *mpb.Bar
	file        File
	watch       func(f File, done, total int64)
	done, total int64
}

func (t *tracker) begin(done, total int64) {
	t.done, t.total = done, total
	t.bar.SetTotal(total, false)
	t.advance(0)
}

func (t *tracker) advance(n int) {
	t.done += int64(n)
	if t.bar.SetCurrent(t.done); t.watch != nil {
		t.watch(t.file, t.done, t.total)
	}
}
