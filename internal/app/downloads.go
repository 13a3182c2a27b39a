package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/model"
)

// downloads is the progress of each model file that was missing at the start.
type downloads struct {
	mu    sync.Mutex
	files []model.File
	state map[model.File]household.Download
}

func (d *downloads) update(f model.File, change func(*household.Download)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	state := d.state[f]
	change(&state)
	d.state[f] = state
}

// Downloads sums the files of each job.
func (l *live) Downloads() []household.Download {
	d := &l.downloads
	d.mu.Lock()
	defer d.mu.Unlock()
	jobs := []household.Download{}
	for _, f := range d.files {
		i := slices.IndexFunc(jobs, func(j household.Download) bool { return j.Job == f.Job })
		if i < 0 {
			i, jobs = len(jobs), append(jobs, household.Download{Job: f.Job, Finished: true})
		}
		job, file := &jobs[i], d.state[f]
		job.Done, job.Total, job.Finished = job.Done+file.Done, job.Total+file.Total, job.Finished && file.Finished
		if file.Error != "" {
			job.Error = file.Error
		}
	}
	return jobs
}

// planDownloads lists what is missing, before anyone can ask.
func (l *live) planDownloads() {
	l.downloads.state = map[model.File]household.Download{}
	for _, f := range l.daemon.Fetch {
		if _, err := l.daemon.Library.Path(f); err != nil {
			l.downloads.files = append(l.downloads.files, f)
		}
	}
}

// download gets the small models and puts them to use, and only then the large one for conversation.
func (l *live) download(ctx context.Context) {
	small := slices.DeleteFunc(slices.Clone(l.downloads.files), func(f model.File) bool { return f == model.Conversation })
	l.fetch(ctx, small, func() error { return l.Change(ctx, l.reloadSenses) })
	if l.daemon.Fetched != nil {
		l.daemon.Fetched()
	}
	if len(small) < len(l.downloads.files) {
		l.fetch(ctx, []model.File{model.Conversation}, func() error { return l.chat.start(ctx, l.daemon, l.Settings().Conversation) })
	}
}

// fetch calls use if anything arrived. A file counts as finished only after that.
func (l *live) fetch(ctx context.Context, files []model.File, use func() error) {
	lib := l.daemon.Library.Watched(func(f model.File, done, total int64) {
		l.downloads.update(f, func(d *household.Download) { d.Done, d.Total = done, total })
	})
	failures, _ := errors.AsType[model.FetchErrors](lib.Fetch(ctx, l.daemon.Progress, files...))
	if ctx.Err() != nil {
		return
	}
	for _, failure := range failures {
		l.daemon.Note(failure.Error())
		l.downloads.update(failure.File, func(d *household.Download) { d.Error = failure.Error() })
	}
	if len(failures) < len(files) {
		if err := use(); err != nil && ctx.Err() == nil {
			l.daemon.Note(fmt.Sprintf("The new models could not be used: %v", err))
		}
	}
	for _, f := range files {
		l.downloads.update(f, func(d *household.Download) { d.Finished = true })
	}
}

// reloadSenses is an edit for Change.
func (l *live) reloadSenses() error {
	senses, err := l.daemon.loadSenses(l.life, l.setup.Config.Voice)
	if err == nil {
		l.retired, l.setup.Senses = append(l.retired, l.setup.Senses), senses
	}
	return err
}

// announce replaces the advice to fetch a file that is about to be fetched anyway.
func (d *downloads) announce(off []string) []string {
	if len(d.files) == 0 {
		return off
	}
	off = slices.DeleteFunc(off, func(line string) bool {
		return slices.ContainsFunc(d.files, func(f model.File) bool { return strings.Contains(line, f.Name) })
	})
	return append(off, fmt.Sprintf("Downloading %d model files; each is put to use without a restart.", len(d.files)))
}
