package simulation

import (
	"bytes"
	"context"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"modernc.org/sqlite"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/store"
)

// A disk holds a real database, and can fail any of its commits from inside SQLite.
type disk struct {
	folder string
	home   home.Home

	commits, failed int
	from, to        int // the numbers of the commits that fail
}

var disks sync.Map // by data folder

func init() {
	sqlite.RegisterConnectionHook(func(conn sqlite.ExecQuerierContext, name string) error {
		address, err := url.Parse(name)
		if err != nil {
			return err
		}
		if d, ok := disks.Load(filepath.Dir(address.Path)); ok {
			conn.(sqlite.HookRegisterer).RegisterCommitHook(d.(*disk).commit)
			_, err = conn.ExecContext(context.Background(), "PRAGMA fullfsync = OFF", nil) // macOS has no folder in memory
		}
		return err
	})
}

// newDisk prefers a file system in memory, since waiting for a drive would be most of the run.
func newDisk(t *testing.T) *disk {
	folder, err := os.MkdirTemp("/dev/shm", "sotto-simulation-") //nolint:usetesting // that cannot choose the place
	if err != nil {
		folder = t.TempDir()
	}
	d := &disk{folder: folder, home: home.At(folder)}
	disks.Store(d.home.DataDir, d)
	t.Cleanup(func() {
		disks.Delete(d.home.DataDir)
		must(os.RemoveAll(folder))
	})
	return d
}

func (d *disk) commit() (refuse int32) {
	if d.commits++; d.from <= d.commits && d.commits <= d.to {
		d.failed++
		return 1
	}
	return 0
}

func (d *disk) mend() { d.from, d.to = 0, 0 }

func (d *disk) failFrom(after int) { d.from, d.to = d.commits+after+1, math.MaxInt }

// changeDisk puts a fault a few commits ahead, so that it falls into every gap between the steps of a decision.
func (w *world) changeDisk() {
	after := w.random.IntN(6)
	switch w.disk.mend(); w.random.IntN(8) {
	case 0:
		w.note("the disk is full after %d commits", after)
		w.disk.failFrom(after)
	case 1, 2, 3:
		w.note("the disk fails once, after %d commits", after)
		w.disk.failFrom(after)
		w.disk.to = w.disk.from
	default:
		w.note("the disk is well")
	}
}

// records shows the witness what the store is asked to keep, and whether it did.
type records struct {
	*store.Store
	world *world
}

func (r records) Append(ctx context.Context, e store.Entry) (int64, error) {
	if e.Kind == store.KindAllowed {
		request, err := r.world.here.room.Gate.Guard.Get(ctx, r.world.now(), e.Request)
		r.world.require(2, err != nil || request.Spent, "%s was allowed without spending its permit", e.Type)
	}
	id, err := r.Store.Append(ctx, e)
	r.world.recorded(e, err == nil)
	return id, err
}

func (r records) Deliver(ctx context.Context, now time.Time, member, text string) error {
	err := r.Store.Deliver(ctx, now, member, text)
	if err == nil {
		r.world.delivered[member]++
	}
	return err
}

func (r records) PutSetting(ctx context.Context, key string, value any) error {
	err := r.Store.PutSetting(ctx, key, value)
	for _, p := range r.world.places {
		if err == nil && key == room.MicrophoneSetting(p.name) {
			p.savedOff = value == string(conductor.Off)
		}
	}
	return err
}

// onDisk asks the database itself for a request's entry.
func (w *world) onDisk(request, kind string) (found bool) {
	must(w.setup.Store.DB().QueryRowContext(context.Background(),
		`SELECT count(*) > 0 FROM ledger WHERE request = ? AND kind = ?`, request, kind).Scan(&found))
	return found
}

// audit checks that the disk holds all that it acknowledged, and nothing that can be read without the key.
func (w *world) audit() {
	ctx := context.Background()
	entries, err := w.setup.Store.VerifyLedger(ctx)
	w.require(2, err == nil && entries >= int64(w.tally["ledger entries"]), "the ledger has lost entries: it has %d (%v)", entries, err)
	for _, name := range household {
		w.require(8, len(sure(w.setup.Store.Inbox(ctx, name))) >= w.delivered[name], "%s's inbox has lost a message", name)
	}
	// Closing a file drops this process's locks on it, so nothing may write after this.
	must(filepath.WalkDir(w.disk.home.DataDir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path) //nolint:gosec // the folder is the test's own
		for _, word := range telltales {
			w.require(7, !bytes.Contains(content, []byte(word)), "%q can be read in %s", word, entry.Name())
		}
		return err
	}))
}
