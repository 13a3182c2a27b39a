package config

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const toolSettings = `tools:
  files: {folders: [papers], tier: Voice}
  web_search: {url: "http://127.0.0.1:8888"}
  web_read: {enabled: yes}
  mcp:
    - name: Bank
      command: [bin/bank, --port, 80]
      env: [{name: TOKEN, file: token}, {name: MODE, value: hunter2}]
      tools:
        - name: pay
          tier: voice
          money: {amount_from: sum, currency: usd, counterparty_from: to, known: [Sam]}
`

func withTools(t *testing.T, text string) Config {
	t.Helper()
	c, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestToolsSurviveEditsAndSigning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.yaml")
	edited(t, path, toolSettings, func(c *Config) { c.Name = "Otto" })
	c, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	dir, server := filepath.Dir(path), c.Tools.MCP[0]
	if c.Tools.Files.Folders[0] != dir+"/papers" || server.Command[0] != dir+"/bin/bank" || !reflect.DeepEqual(c.SecretFiles(), []string{dir + "/token"}) {
		t.Errorf("paths: %+v", c.Tools)
	}
	var signed Config
	if stored, _ := json.Marshal(c); json.Unmarshal(stored, &signed) != nil || len(signed.Loosenings(c)) > 0 {
		t.Errorf("signed settings still wait: %q", signed.Loosenings(c))
	}
	edited(t, path, toolSettings, func(c *Config) { *c = c.NoLooserThan(Default()) })
	if c, err = Load(path); err != nil || len(Default().Loosenings(c)) > 0 {
		t.Errorf("discarding left %+v, %v", c.Tools, err)
	}
}

func TestOnlyTighterToolsNeedNoSignature(t *testing.T) {
	signed := withTools(t, toolSettings)
	if all := Default().Loosenings(signed); len(all) != 4 || strings.Contains(strings.Join(all, ""), "hunter2") {
		t.Errorf("turning them on: %q", all)
	}
	for _, c := range []struct {
		old, new string
		loosens  bool
	}{
		{"[papers]", "[papers, /]", true}, {"tier: Voice", "tier: none", true}, {", tier: Voice", "", true}, {"8888", "9999", true},
		{"tier: Voice", "tier: voice, privacy: public", true}, {"bin/bank", "sh", true}, {"hunter2", "x", true}, {"[Sam]", "[Sam, Eve]", true},
		{"tier: voice\n", "tier: none\n", true}, {"name: pay", "name: other", true}, {"amount_from: sum", "amount_from: tip", true},

		{"[papers]", "[]", false}, {"tier: Voice", "tier: deny", false}, {"enabled: yes", "enabled: no", false},
		{"tier: voice\n", "tier: deny\n", false}, {toolSettings, "", false},
	} {
		next := withTools(t, strings.Replace(toolSettings, c.old, c.new, 1))
		want := next.Tools
		if c.loosens {
			want = signed.Tools
		}
		if all := signed.Loosenings(next); (len(all) > 0) != c.loosens || !reflect.DeepEqual(next.NoLooserThan(signed).Tools, want) {
			t.Errorf("%q to %q: %q, and in force %+v", c.old, c.new, all, next.NoLooserThan(signed).Tools)
		}
	}
}

func TestMistakesInToolsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`files: {folders: [~]}`:                                         "tools.files.folders",
		`web_read: {tier: low}`:                                         "unknown tier",
		`web_read: {privacy: secret}`:                                   "private, public",
		`web_search: {url: "search.lan"}`:                               "must look like",
		`mcp: [{name: a}]`:                                              "either a command",
		`mcp: [{name: a.b, command: [x]}]`:                              "tools.mcp[0].name",
		`mcp: [{name: a, url: "http://192.0.2.1"}]`:                     "https",
		`mcp: [{name: a, command: [x]}, {name: A, command: [y]}]`:       "earlier server",
		`mcp: [{name: a, command: [x], tools: [{name: b}, {name: B}]}]`: "earlier tool",
		`mcp: [{name: a, command: [x], tools: [{name: b, money: {}}]}]`: "amount_from",
		`mcp: [{name: a, command: [x], tools: [{name: b, lookup: on, money: {amount_from: c}}]}]`: "lookup",
	} {
		if _, err := Parse([]byte("tools:\n  " + text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
