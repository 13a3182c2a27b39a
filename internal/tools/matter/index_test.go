package matter

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/document"
	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/tools"
)

const (
	cellar = "The cellar key hangs behind the barometer, on the second hook from the left."
	piano  = "The piano is tuned every November by a man who comes over from the coast."
)

func expect(t *testing.T, x *Index, question, want string) {
	t.Helper()
	if got := place(x, question); got != want {
		t.Errorf("%q found %q, not %q; %q", question, got, want, x.Off())
	}
}

func place(x *Index, question string) string {
	for _, hit := range x.Search(question, 1) {
		return fmt.Sprint(hit.Document, " ", hit.Page)
	}
	return ""
}

func TestOnlyWhatChangedIsEmbedded(t *testing.T) {
	folder, dir, embedder := t.TempDir(), t.TempDir(), &counting{Embedder: miniLM(t)}
	s := openStore(t, dir)
	x := NewIndex(folder, s, embedder)
	after := func(change string, want int64) {
		t.Helper()
		embedder.calls.Store(0)
		if x.Refresh(t.Context()); embedder.calls.Load() != want {
			t.Errorf("%s: %d texts were embedded, not %d", change, embedder.calls.Load(), want)
		}
	}
	write(t, folder, "notes.txt", cellar)
	after("added", 2)
	write(t, folder, "notes.txt", piano, cellar)
	after("edited", 1)
	must(t, os.Rename(filepath.Join(folder, "notes.txt"), filepath.Join(folder, "jottings.txt")))
	after("renamed", 1)
	x = NewIndex(folder, s, embedder)
	after("restarted", 0)
	expect(t, x, "where is the thing that opens the basement kept?", "jottings.txt 2")

	must(t, os.Rename(folder, folder+"-away"))
	after("unmounted", 0)
	if expect(t, x, "cellar key", ""); len(x.Off()) != 1 || strings.Contains(x.Off()[0], folder) {
		t.Errorf("status: %q", x.Off())
	}
	must(t, os.Rename(folder+"-away", folder))
	after("mounted", 0)
	expect(t, x, "cellar key", "jottings.txt 2")

	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("barometer")) || bytes.Contains(data, []byte("jottings")) {
			t.Errorf("%s holds the matter in clear", path)
		}
		return err
	}))
	must(t, os.Remove(filepath.Join(folder, "jottings.txt")))
	after("removed", 0)
	expect(t, x, "cellar key", "")
	if kept, err := s.Documents(t.Context()); err != nil || len(kept) != 0 {
		t.Errorf("the store has %d documents, %v", len(kept), err)
	}
}

func TestWordsServeUntilTheModelArrives(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "a.docx", piano, cellar, "The Wi-Fi at flat 07 costs 1,200 at the café.", "The phone at flat 8 is free.")
	x := indexed(t, folder, noModel(t))
	for question, want := range map[string]string{
		"where are the cellar keys?": "a.docx 2", "wifi": "a.docx 3", "flat seven": "a.docx 3", "1200": "a.docx 3", "CAFE": "a.docx 3",
		"eighth flat": "a.docx 4", "where is the thing that opens the basement kept?": "", "what is it?": "",
	} {
		expect(t, x, question, want)
	}
	if off := x.Off(); len(off) != 1 || !strings.Contains(off[0], "words alone") {
		t.Errorf("status: %q", off)
	}
	x.embedder = miniLM(t)
	x.Refresh(t.Context())
	expect(t, x, "where is the thing that opens the basement kept?", "a.docx 2")
}

func TestAnEditIsNoticedInTheBackground(t *testing.T) {
	folder := t.TempDir()
	x := NewIndex(folder, openStore(t, t.TempDir()), noModel(t))
	keep(t, x)
	for _, word := range []string{"walnut", "almond"} { // of one size and one time, as on a coarse file system
		path := filepath.Join(folder, "a.txt")
		must(t, os.WriteFile(path, []byte(word), 0o600))
		must(t, os.Chtimes(path, time.Time{}, time.Now().Truncate(settleTime)))
		if !testkit.Eventually(func() bool { return place(x, word) != "" }) {
			t.Fatal(word, "is never found")
		}
	}
}

func TestAnotherFolderInheritsNothing(t *testing.T) {
	s, folder := openStore(t, t.TempDir()), t.TempDir()
	write(t, folder, "a.txt", cellar)
	NewIndex(folder, s, noModel(t)).Refresh(t.Context())
	NewIndex(filepath.Join(folder, "missing"), s, noModel(t)).Refresh(t.Context())
	if kept, err := s.Documents(t.Context()); err != nil || len(kept) != 0 {
		t.Errorf("the store has %d documents, %v", len(kept), err)
	}
}

func TestWhatCannotBeReadIsNamedAndSkipped(t *testing.T) {
	folder, outside := t.TempDir(), t.TempDir()
	write(t, outside, "secret.txt", cellar)
	for _, name := range []string{".hidden/a.txt", "~$lock.docx", "photo.jpg", "huge.txt"} {
		write(t, folder, name, cellar)
	}
	write(t, folder, "good.md", piano)
	write(t, folder, "empty.md")
	in := func(name string) string { return filepath.Join(folder, name) }
	must(t, errors.Join(os.Truncate(in("huge.txt"), document.MaxBytes+1), os.WriteFile(in("cut.docx"), []byte("PK"), 0o600),
		os.Symlink(outside, in("away")), os.Symlink(filepath.Join(outside, "secret.txt"), in("link.txt")), syscall.Mkfifo(in("pipe.txt"), 0o600)))
	x := indexed(t, folder, noModel(t))
	expect(t, x, "cellar key", "")
	expect(t, x, "piano", "good.md 1")
	want := map[string]error{
		"away": errLink, "link.txt": errLink, "cut.docx": document.ErrDamaged, "huge.txt": document.ErrTooLarge,
		"photo.jpg": document.ErrFormat, "pipe.txt": document.ErrFormat,
	}
	kept, err := x.store.Documents(t.Context())
	if must(t, err); len(kept) != len(want)+2 || !strings.Contains(fmt.Sprint(x.Off()), "skips 6 files") {
		t.Errorf("%d documents; %q", len(kept), x.Off())
	}
	for _, d := range kept {
		if why := want[d.Name]; why != nil && d.Skipped != why.Error() || why == nil && d.Skipped != "" {
			t.Errorf("%s: %q", d.Name, d.Skipped)
		}
	}
}

func TestAnAnswerIsCompactAndForOwners(t *testing.T) {
	folder, page := t.TempDir(), strings.Repeat(piano+"\n", 40)
	write(t, folder, strings.Repeat("long/", 100)+"house_notes.txt", page+cellar+"\n"+page, page+"Key.", page+"Key.", page+"Key.")
	tool := Tool{Index: indexed(t, folder, noModel(t)), Owners: tools.Owners{"ada"}}
	call := tools.Call{Member: "ada", Action: approval.Action{Type: actionType, Params: map[string]any{"query": "cellar key"}}}
	r, err := tool.Run(t.Context(), call)
	if must(t, err); !strings.HasPrefix(r.Say, "house notes, page 1, says: "+cellar) || len(r.Content) >= 4000 || strings.Count(r.Content, "house_notes.txt, page ") != 3 ||
		fmt.Sprint(r.Sources) != "[matter]" || r.Origin != "a document" {
		t.Errorf("%+v", r)
	}
	for _, call.Member = range []string{"ben", ""} {
		if r, err := tool.Run(t.Context(), call); err == nil || r.Say+r.Content != "" {
			t.Errorf("%q got %+v", call.Member, r)
		}
	}
}

func TestPassagesCoverThePage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		page := strings.Join(rapid.SliceOf(rapid.StringMatching(`[a-cA-Cé語.”]{1,12}|語{200}`)).Draw(t, "words"), rapid.SampledFrom([]string{" ", "\n", ""}).Draw(t, "gap"))
		joined := ""
		for _, p := range split(page) {
			text := page[p.start:p.end]
			if joined += text; text == "" || len(text) > meaning.MaxBytes || !utf8.ValidString(text) {
				t.Fatalf("passage %q", text)
			}
		}
		if strings.Join(strings.Fields(joined), "") != strings.Join(strings.Fields(page), "") {
			t.Fatalf("gave %q", joined)
		}
	})
}
