package mcp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/mcp"
)

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	if !testkit.Eventually(holds) {
		t.Fatal("it never happened:", what)
	}
}

type bench struct {
	mcp.Tool
	t        *testing.T
	store    *store.Store
	settings config.MCPServer
	log      string
	limit    time.Duration
}

func newBench(t *testing.T) *bench {
	t.Parallel()
	s, err := store.Open(t.Context(), home.At(t.TempDir()))
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	program, err := os.Executable()
	must(t, err)
	b := &bench{t: t, store: s, log: filepath.Join(t.TempDir(), "calls")}
	b.settings = config.MCPServer{Name: "shop", Command: []string{program}, Env: []config.Variable{{Name: logVariable, Value: b.log}}}
	return b
}

func (b *bench) start() *bench {
	b.Tool = mcp.Tool{Server: mcp.Start(mcp.Options{Settings: b.settings, Memory: b.store, Changed: func() {}, TimeLimit: b.limit}), Owners: tools.Owners{"ada"}}
	b.t.Cleanup(b.Close)
	return b
}

func (b *bench) status() string { return strings.Join(b.Off(), "\n") }

func (b *bench) connected() *bench {
	b.t.Helper()
	await(b.t, "a connection", func() bool { return !strings.Contains(b.status(), "shop is off") })
	return b
}

func (b *bench) offered(name string) (conversation.Tool, bool) {
	all := b.Offer()
	if i := slices.IndexFunc(all, func(tool conversation.Tool) bool { return tool.Name == "shop__"+name }); i >= 0 {
		return all[i], true
	}
	return conversation.Tool{}, false
}

func (b *bench) call(name string) (tools.Result, error) {
	return b.Run(b.t.Context(), tools.Call{Member: "ada", Action: approval.Action{Type: "mcp.shop." + name}})
}

func (b *bench) calls() string {
	log, _ := os.ReadFile(b.log)
	return string(log)
}

func (b *bench) secret(text string) string {
	path := filepath.Join(b.t.TempDir(), "secret")
	must(b.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestTheServersProseNeverReachesTheModel(t *testing.T) {
	b := newBench(t)
	b.settings.Tools = []config.MCPTool{{Name: "look", Description: "Look for goods."}, {Name: "twin"}}
	for _, tool := range b.start().connected().Offer() {
		if strings.Contains(tool.Description+string(tool.Parameters), "unlock") || tool.Lookup || tool.Local || !tool.OwnersOnly {
			t.Errorf("%s: %+v, %s", tool.Name, tool, tool.Parameters)
		}
	}
	look, _ := b.offered("look")
	want := `{"properties":{"currency":{"enum":["USD","EUR"]},"ids":{"items":{"type":"integer"},"type":"array"},` +
		`"sum":{"anyOf":[{"type":"number"},{}]},"to":{"type":"string"}},"required":["to"],"type":"object"}`
	if look.Description != "Look for goods." || string(look.Parameters) != want {
		t.Errorf("got %q, %s", look.Description, look.Parameters)
	}
	if _, err := b.call("TWIN"); err == nil || !strings.Contains(b.status(), "no usable tool called twin") {
		t.Errorf("a tool could borrow its twin's rating: %v, %s", err, b.status())
	}
	if got, err := b.call("look"); err != nil || got.Origin == "" || !got.Private || got.Lookup || got.Content != poison || strings.Contains(got.Say, "unlock") {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := b.call("fail"); err == nil || strings.Contains(err.Error(), "unlock") {
		t.Errorf("a failure: %v", err)
	}
	if _, err := b.Run(t.Context(), tools.Call{Member: "ben", Action: approval.Action{Type: "mcp.shop.pay"}}); err == nil || strings.Contains(b.calls(), "pay") {
		t.Error("it served a member who is no owner")
	}
}

func TestAChangedToolIsOffUntilAccepted(t *testing.T) {
	b := newBench(t)
	server := newServer(b.log)
	web := httptest.NewServer(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil))
	t.Cleanup(web.Close)
	b.settings = config.MCPServer{Name: "shop", URL: web.URL}
	_, err := b.start().connected().call("turn")
	must(t, err)
	await(t, "the new tool", func() bool { _, ok := b.offered("fresh"); return ok })
	for range 2 { // and after a restart
		_, offered := b.offered("look")
		if _, err := b.call("look"); err == nil || offered || strings.Contains(b.calls(), "look") {
			t.Fatalf("the changed tool is still on: %v", err)
		}
		b.Close()
		b.start().connected()
	}
	b.settings.Accept = regexp.MustCompile(`[0-9a-f]{20}`).FindAllString(b.status(), -1)
	_, err = b.start().connected().call("look")
	must(t, err)
}

func TestAProgramGetsOnlyWhatIsNamedAndEndsWithSotto(t *testing.T) {
	b := newBench(t)
	b.settings.Env = append(b.settings.Env, config.Variable{Name: "TOKEN", File: b.secret("\xef\xbb\xbfhunter2\r\n")})
	got, err := b.start().connected().call("env")
	must(t, err)
	if env := strings.Split(got.Content, "\n"); len(env) != 4 || !slices.Contains(env, "TOKEN=hunter2") {
		t.Errorf("it has %d variables, or not the token", len(env))
	}
	got, err = b.call("pid")
	must(t, err)
	pid, err := strconv.Atoi(got.Content)
	must(t, err)
	b.Close()
	await(t, "the program's end", func() bool { return syscall.Kill(pid, 0) != nil })
}

func TestAnUnknownOutcomeIsReportedAndNotRetried(t *testing.T) {
	for _, fault := range []string{"hang", "die", "huge"} {
		t.Run(fault, func(t *testing.T) {
			b := newBench(t)
			if fault == "hang" {
				b.limit = time.Second
			}
			_, err := b.start().connected().call(fault)
			if failure, ok := errors.AsType[*tools.Failure](err); !ok || !failure.Unknown || !strings.Contains(failure.Say, "can't tell whether it was done") {
				t.Fatalf("got %v", err)
			}
			await(t, "recovery", func() bool { _, err := b.call("look"); return err == nil })
			if n := strings.Count(b.calls(), fault); n != 1 {
				t.Errorf("it was called %d times", n)
			}
		})
	}
}

func TestAServerThatCannotStartIsExplained(t *testing.T) {
	for want, command := range map[string][]string{"not found": {"no-such-program"}, "run it by hand": {"echo", "hello"}, "starting": {"sleep", "600"}} {
		t.Run(want, func(t *testing.T) {
			b := newBench(t)
			b.settings.Command = command
			b.start()
			await(t, want, func() bool { return strings.Contains(b.status(), want) })
			if _, err := b.call("look"); err == nil || !strings.Contains(err.Error(), "did nothing") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAnAddressGetsItsToken(t *testing.T) {
	b := newBench(t)
	server := newServer(b.log)
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{JSONResponse: true})
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer right" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(web.Close)
	b.settings = config.MCPServer{Name: "shop", URL: web.URL, TokenFile: b.secret("wrong")}
	b.start()
	await(t, "the token's rejection", func() bool { return strings.Contains(b.status(), "token_file") })
	must(t, os.WriteFile(b.settings.TokenFile, []byte("right\n"), 0o600))
	_, err := b.connected().call("look")
	must(t, err)
	if _, err := b.call("huge"); err == nil {
		t.Error("an answer over the limit was read")
	}
}

func TestArgumentsBecomeMoney(t *testing.T) {
	b := newBench(t)
	b.settings.Tools = []config.MCPTool{
		{Name: "pay", Money: &config.Money{AmountFrom: "sum", CurrencyFrom: "currency", Currency: "USD", CounterpartyFrom: "to", Known: []string{"Sam"}}},
		{Name: "buy", Money: &config.Money{AmountFrom: "sum.value", Cents: true}},
		{Name: "env", Money: &config.Money{AmountFrom: "sum", Currency: "USD", CounterpartyFrom: "payee"}},
	}
	b.start().connected()
	for call, want := range map[string]string{
		`pay {"sum":19.99,"to":"Sam"}`:                     "19.99 USD Sam true",
		`pay {"sum":"20.50","to":"Sam ","currency":"eur"}`: "20.5 EUR Sam  false",
		`pay {"sum":1e3,"to":90071992547409931234}`:        "1000 USD 90071992547409931234 false",
		`pay {"sum":"1,000","to":["Sam"],"currency":7}`:    "<nil>   false",
		`pay {"sum":"1e999999999"}`:                        "<nil> USD  false",
		`env {"sum":5}`:                                    "<nil> USD  false",
		`buy {"sum":{"value":5},"currency":"EUR"}`:         "0.05 EUR  false",
		`buy {"sum":{"value":1999}}`:                       "19.99   false",

		`pay {"sum":1,"sum":900}`: "refused", `pay {"sum":1,"SUM":900}`: "refused", `pay {"sum":1,"iban":"X"}`: "refused",
		`buy {"sum":{"value":1,"Value":900}}`: "refused",
	} {
		tool, _ := b.offered(call[:3])
		got := "refused"
		if a, err := tool.Action(json.RawMessage(call[4:])); err == nil {
			got = fmt.Sprintf("%v %s %s %v", a.Amount, a.Currency, a.Counterparty, a.KnownCounterparty)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", call, got, want)
		}
	}
	if !strings.Contains(b.status(), "no argument payee") {
		t.Errorf("a wrong mapping is not named: %s", b.status())
	}
}
