package app_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conversation"
)

func TestWhatAFileSaysDoesNotReachASearch(t *testing.T) {
	var searched []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		searched = append(searched, r.FormValue("q"))
		fmt.Fprint(w, `{"results":[{"title":"Boilers"}]}`)
	}))
	defer server.Close()
	folder := t.TempDir()
	t.Setenv("SOTTO_HOME", filepath.Join(folder, "sotto"))
	for name, text := range map[string]string{"boiler.txt": "a walrus", "sotto/data/boiler.txt": "a narwhal"} {
		path := filepath.Join(folder, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	calling := func(tool, query string) conversation.ScriptedReply {
		return conversation.ScriptedReply{Calls: []conversation.ScriptedCall{{Name: tool, Args: map[string]any{"query": query}}}}
	}
	script := conversation.NewScript([]conversation.ScriptedReply{calling("web_search", "boiler"), calling("files_search", "boiler"), calling("web_search", "walrus")})
	start(t, func(s *app.Setup) {
		s.Config.Tools.Files.Folders, s.Config.Tools.WebSearch.URL = []string{folder}, server.URL
		s.Model, s.World.Parts = script, app.NewParts(nil)
		t.Cleanup(s.World.Close)
	}).ask("what is known about the boiler?")
	seen := fmt.Sprint(script.Requests()[len(script.Requests())-1].Messages)
	if !strings.Contains(seen, "a walrus") || strings.Contains(seen, "narwhal") || fmt.Sprint(searched) != "[boiler]" {
		t.Errorf("it searched for %q, having seen %s", searched, seen)
	}
}
