//go:build cgo

package doctor

import (
	"fmt"
	"io/fs"
	"maps"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/audio/pulsetest"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
)

const noSound = "rooms: [{name: den, microphone: none, speaker: none}]\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// household makes a home with an owner and one entry in its ledger.
func household(t *testing.T, configuration string) home.Home {
	h := home.At(t.TempDir())
	must(t, os.WriteFile(h.ConfigFile, []byte(configuration), 0o600))
	s, err := store.Open(t.Context(), h)
	must(t, err)
	must(t, s.PutMember(t.Context(), store.Member{Name: "ada", Role: store.RoleOwner, Voice: []byte("{}")}))
	_, err = s.Append(t.Context(), store.Entry{Time: time.Now(), Kind: store.KindRefused})
	must(t, err)
	must(t, s.Close())
	return h
}

func examine(t *testing.T, h home.Home, lib *model.Library) map[string]Finding {
	findings := map[string]Finding{}
	Examine(t.Context(), h, lib, func(f Finding) { findings[f.Check] = f })
	return findings
}

func contents(t *testing.T, h home.Home) map[string]string {
	files, root := map[string]string{}, os.DirFS(filepath.Dir(h.ConfigFile))
	must(t, fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		content, _ := fs.ReadFile(root, path)
		files[path] = string(content)
		return err
	}))
	return files
}

func TestAWholeHouseIsWellAndLeftAsItWas(t *testing.T) {
	files, err := model.Jobs("speech-detection", "recognition", "end-of-turn", "voice-stamp", "faces")
	must(t, err)
	weights, voiceConfig, err := model.Voice(model.DefaultVoice)
	must(t, err)
	lib := testkit.Models(t, append(files, weights, voiceConfig)...)
	testkit.Program(t, "espeak-ng")
	pulsetest.Start(t).Use()
	video := filepath.Join(t.TempDir(), "camera.avi")
	must(t, exec.Command(testkit.Program(t, "ffmpeg"), "-f", "lavfi", "-i", "testsrc=d=2:s=64x48", video).Run())
	server := httptest.NewServer(nil)
	defer server.Close()

	h := household(t, fmt.Sprintf("rooms: [{name: den, camera: %q}]\nconversation: {url: %q, model: m}\n", video, server.URL))
	before := contents(t, h)
	findings := examine(t, h, lib)
	for _, f := range findings {
		if f.State != OK {
			t.Errorf("%+v", f)
		}
	}
	for check, want := range map[string]string{"den microphone": pulsetest.Microphone, "den camera": "64 x 48", "ledger": "checked: 1"} {
		if got := findings[check].Detail; !strings.Contains(got, want) {
			t.Errorf("%s: %q, want %q", check, got, want)
		}
	}
	if !maps.Equal(before, contents(t, h)) {
		t.Error("the home changed")
	}
	server.Close()
	if f := examine(t, h, model.At("", t.TempDir()))["conversation"]; f.State != Off {
		t.Errorf("with the server stopped: %+v", f)
	}
}

func TestFaultsAreNamedAndWeighed(t *testing.T) {
	write := func(path, text string) error { return os.WriteFile(path, []byte(text), 0o600) }
	for _, c := range []struct {
		want  Finding
		cause func(home.Home) error
	}{
		{Finding{"policy", Broken, "rulez"}, func(h home.Home) error { return write(h.PolicyFile, "rulez: []") }},
		{Finding{"key and database", Broken, "the key is missing"}, func(h home.Home) error { return os.Remove(h.KeyFile) }},
		{Finding{"ledger", Off, "head"}, func(h home.Home) error { return os.Remove(filepath.Join(h.DataDir, "ledger.head")) }},
		{Finding{"owner", Off, "sotto enroll"}, func(h home.Home) error { return os.RemoveAll(h.DataDir) }},
		{Finding{"conversation", Off, "conversation.file"}, func(h home.Home) error {
			return write(h.ConfigFile, noSound+"conversation: {file: gone.gguf}")
		}},
	} {
		h := household(t, noSound)
		must(t, c.cause(h))
		got := examine(t, h, model.At("", t.TempDir()))[c.want.Check]
		if got.State != c.want.State || !strings.Contains(got.Detail, c.want.Detail) {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}
