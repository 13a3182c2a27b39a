package files

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/tools"
)

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func folderOf(t *testing.T, texts map[string]string) string {
	dir := t.TempDir()
	for name, text := range texts {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func searchOf(folders ...string) Search {
	return Search{Settings: config.FileSearch{Folders: folders}, Owners: tools.Owners{"ada"}}
}

func asking(query string) tools.Call {
	return tools.Call{Member: "ada", Action: approval.Action{Params: map[string]any{"query": query}}}
}

func TestFilesAreFoundByNameAndContent(t *testing.T) {
	search := searchOf(folderOf(t, map[string]string{
		"house/Boiler.md": "Serviced in May.", "notes.txt": "first page\fThe BOILER warranty ends in 2031.", "Cafe\u0301 menu.jpg": "",
		"wide.txt": "\xff\xfez\x00e\x00b\x00r\x00a\x00", "broken.docx": "not a zip",
	}))
	for query, want := range map[string]string{
		"boiler warranty": "page 2: The BOILER warranty ends in 2031.", "boiler may": "house/Boiler.md", "café": "menu.jpg", "Zebra?": "wide.txt",
		"boiler zebra": "could not be read: 1.\nNo file has",
	} {
		got, err := search.Run(t.Context(), asking(query))
		if err != nil || !strings.Contains(got.Content, want) || !got.Private || got.Origin == "" || len(got.Sources) != 1 {
			t.Errorf("%q: %+v, %v", query, got, err)
		}
	}
	got, err := search.Run(t.Context(), asking("boiler"))
	if named := strings.Index(got.Content, "Boiler.md"); err != nil || named < 0 || named > strings.Index(got.Content, "notes.txt") {
		t.Errorf("the name does not come first: %q, %v", got.Content, err)
	}
}

func TestWhatIsOffLimitsIsNeverFound(t *testing.T) {
	const text = "walrus"
	outside := folderOf(t, map[string]string{"walrus.txt": text, "key": text})
	dir := folderOf(t, map[string]string{
		"secretary.txt": text, ".hidden.txt": text, ".ssh/walrus.txt": text, "My Passwords.csv": text, "walrus.pem": text, "api_key.txt": text,
		"backup-codes.txt": text, "notes.txt": "walrus -----BEGIN PRIVATE KEY-----", "sotto/data/walrus.txt": text, "bank.txt": text,
	})
	must(t, os.Symlink(outside, dir+"/out"))
	must(t, os.Symlink(outside+"/walrus.txt", dir+"/link.txt"))
	must(t, os.Symlink(".hidden.txt", dir+"/inner.txt"))
	must(t, os.Link(outside+"/key", dir+"/hard.txt"))
	must(t, syscall.Mkfifo(dir+"/walrus-pipe.txt", 0o600))
	search := searchOf(dir, dir+"/sotto/data")
	search.Forbidden = []string{dir + "/sotto", dir + "/bank.txt", outside + "/key"}
	got, err := search.Run(t.Context(), asking(text))
	if err != nil || !strings.Contains(got.Content, "secretary.txt") || strings.Count(got.Content, "\n") != 1 {
		t.Errorf("got %q, %v", got.Content, err)
	}
}

func TestASearchThatCannotBeMadeSaysSo(t *testing.T) {
	dir := folderOf(t, map[string]string{"a.txt": "walrus"})
	if _, err := searchOf(dir+"/gone").Run(t.Context(), asking("walrus")); err == nil {
		t.Error("a missing folder passed for an empty one")
	}
	if _, err := searchOf(dir).Run(t.Context(), tools.Call{Member: "ben", Action: asking("walrus").Action}); err == nil {
		t.Error("it served a member who is no owner")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, _ := searchOf(dir).Run(ctx, asking("walrus")); !strings.Contains(got.Content, "Time ran out") {
		t.Errorf("got %q", got.Content)
	}
}
