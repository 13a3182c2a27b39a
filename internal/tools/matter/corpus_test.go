package matter

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/document/documenttest"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

func must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func rows(t testing.TB, name string) []string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return strings.Split(strings.TrimSpace(string(data)), "\n")[2:]
}

// corpus returns the pages of each document.
func corpus(t testing.TB) map[string][]string {
	all := map[string][]string{}
	for _, file := range strings.Split("\n"+strings.Join(rows(t, "matter.txt"), "\n"), "\n== ")[1:] {
		name, text, _ := strings.Cut(file, "\n")
		form, fillings, isForm := strings.Cut(text, "\n@ ")
		if !isForm {
			all[name] = strings.Split(text, "\n--\n")
			continue
		}
		for filling := range strings.SplitSeq(fillings, " @ ") {
			page := form
			for i, value := range strings.Split(filling, "|") {
				page = strings.ReplaceAll(page, fmt.Sprintf("{%d}", i+1), value)
			}
			all[name] = append(all[name], page)
		}
	}
	return all
}

// write saves pages in the format of the file's name, as if a while ago.
func write(t testing.TB, folder, name string, pages ...string) {
	data, path := []byte(strings.Join(pages, "\f")), filepath.Join(folder, name)
	switch filepath.Ext(name) {
	case ".pdf":
		data = documenttest.PDF(pages...)
	case ".docx":
		data = documenttest.Word(pages...)
	}
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, data, 0o600))
	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Minute)))
}

func openStore(t testing.TB, dir string) *store.Store {
	s, err := store.Open(t.Context(), home.At(dir))
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func miniLM(t testing.TB) Embedder {
	shared := meaning.Share(testkit.Models(t, model.SentenceMeaning, model.SentenceTokens))
	t.Cleanup(shared.Close)
	return shared
}

func noModel(t testing.TB) Embedder {
	shared := meaning.Share(nil)
	t.Cleanup(shared.Close)
	return shared
}

// counting counts what it embeds.
type counting struct {
	Embedder
	calls atomic.Int64
}

func (c *counting) Embed(text string) (presence.Embedding, error) {
	c.calls.Add(1)
	return c.Embedder.Embed(text)
}

func indexed(t testing.TB, folder string, e Embedder) *Index {
	x := NewIndex(folder, openStore(t, t.TempDir()), e)
	x.Refresh(t.Context())
	return x
}

func keep(t testing.TB, x *Index) {
	var keeping sync.WaitGroup
	keeping.Go(func() { x.Keep(t.Context()) })
	t.Cleanup(keeping.Wait)
}
