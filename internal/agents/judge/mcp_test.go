package judge_test

import (
	"encoding/json"
	"testing"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/judge"
)

func useTool(tool, input string, place judge.Place) agents.Verdict {
	return judge.Call(agents.Call{Kind: agents.MCP, Tool: tool, Server: "acme", Input: json.RawMessage(input), Folder: place.Project}, place)
}

func TestOnlyAToolThatPlainlyReadsPasses(t *testing.T) {
	place := project(t)
	for want, tools := range map[agents.Ruling][]string{
		agents.Pass: {"list_items", "git_log", "acme_get_order", "mcp__shop__shop_search"},
		agents.Hold: {"wipe_list", "truncate_log", "nuke_list", "shred_log", "unsubscribe_list_members"},
	} {
		for _, tool := range tools {
			if v := useTool(tool, `{}`, place); v.Ruling != want {
				t.Errorf("%s: %+v", tool, v)
			}
		}
	}
}

func TestAReadingToolsArgumentsAreJudged(t *testing.T) {
	place := project(t)
	for input, concern := range map[string]string{
		`{"command":"ls"}`:                              "",
		`{"url":"HTTPS://example.com/docs"}`:            "",
		`{"command":"rm notes.txt"}`:                    judge.Deletes,
		`{"shellCommand":"rm notes.txt"}`:               judge.Deletes,
		`{"command":"https://example.com/; rm a"}`:      judge.Deletes,
		`{"a":"HTTPS://example.com/?token=a"}`:          judge.Sends,
		`{"a":" https://example.com/?token=a"}`:         judge.Sends,
		`{"url":"example.com/?token=a"}`:                judge.Sends,
		`{"a":"ftp://example.com/a"}`:                   judge.Unreadable,
		`{"a":"FILE://` + place.Home + `/.config/a/b"}`: judge.Credentials,
		`{"query":"drop table a"}`:                      judge.Database,
	} {
		if v := useTool("query_records", input, place); v.Concern != concern {
			t.Errorf("%s: %+v", input, v)
		}
	}
}

func TestAToolsReasonIsAlwaysTheSame(t *testing.T) {
	place := project(t)
	for range 50 {
		if v := useTool("read_files", `{"d":"d.pem","b":"b.pem","a":"a.pem","c":"c.pem"}`, place); v.Reason != "read the credentials in a.pem" {
			t.Fatalf("%+v", v)
		}
	}
}
