package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit/ntfytest"
)

const (
	link     = "https://sotto.home.arpa:8443/#/phone"
	ntfyPath = "/v1/me/notices/ntfy"
	pushPath = "/v1/me/notices/push"
)

// A fixture is a notifier behind the real server. Its browsers say who they are, and whether they signed, in headers.
type fixture struct {
	*Notifier
	t        *testing.T
	url      string
	revoked  sync.Map
	troubles chan error
}

func (*fixture) Addresses() []string { return nil }

func (*fixture) Identify(r *http.Request, _ string) server.Caller {
	if member, phone := strings.CutSuffix(r.Header.Get("Who"), "'s phone"); phone {
		return server.Caller{Member: member, Browser: r.Header.Get("Who")}
	}
	return server.Caller{Member: r.Header.Get("Who"), Session: r.Header.Get("Who") != ""}
}

func (*fixture) Countersign(_ context.Context, _ server.Caller, summary string, _ [32]byte, assertion string) error {
	if assertion == "" {
		return server.Refuse(http.StatusPreconditionRequired, "signature_needed", summary)
	}
	return nil
}

func start(t *testing.T) *fixture {
	t.Helper()
	s, err := store.Open(t.Context(), home.At(t.TempDir()))
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	f := &fixture{t: t, troubles: make(chan error, 100)}
	f.Notifier, err = New(t.Context(), Parts{
		Settings: s, Link: func() string { return link }, Trouble: func(err error) { f.troubles <- err },
		Paired: func(browser string) bool { _, revoked := f.revoked.Load(browser); return !revoked },
	})
	check(t, err)
	f.pushClient = reach(nowhere).client() // until a test gives it a push service
	api := server.New(server.Parts{Browsers: f, Trouble: func(err error) { t.Error(err) }})
	Register(api.API(), f.Notifier)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	go func() { _ = api.Serve(l) }()
	t.Cleanup(api.Close)
	f.url = "http://" + l.Addr().String()
	return f
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) call(who, signature, method, path string, body any, want int) string {
	f.t.Helper()
	encoded, err := json.Marshal(body)
	check(f.t, err)
	request, err := http.NewRequestWithContext(f.t.Context(), method, f.url+path, bytes.NewReader(encoded))
	check(f.t, err)
	request.Header = http.Header{"Who": {who}, server.PasskeyHeader: {signature}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	check(f.t, err)
	defer response.Body.Close()
	var answer bytes.Buffer
	_, err = answer.ReadFrom(response.Body)
	check(f.t, err)
	if response.StatusCode != want {
		f.t.Fatalf("%s %s with %s: %d %s, want %d", method, path, encoded, response.StatusCode, &answer, want)
	}
	return answer.String()
}

func (f *fixture) notices(who string) (n Notices) {
	f.t.Helper()
	check(f.t, json.Unmarshal([]byte(f.call(who, "", http.MethodGet, "/v1/me/notices", nil, http.StatusOK)), &n))
	return n
}

func (f *fixture) test(who string, want int) string {
	f.t.Helper()
	return f.call(who, "", http.MethodPost, "/v1/me/notices/test", nil, want)
}

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(5 * time.Second):
		t.Fatal("nothing came")
	}
	return value
}

func TestARealNtfyServerGetsTheNeutralNotice(t *testing.T) {
	f, ntfy := start(t), ntfytest.Start(t)
	topic := Ntfy{" " + ntfy.URL + "/", "ada", ntfytest.Token + "\n"}
	f.call("", "signed", http.MethodPut, ntfyPath, topic, http.StatusUnauthorized)
	f.call("Ada's phone", "", http.MethodPut, ntfyPath, topic, http.StatusPreconditionRequired)
	f.test("Ada", http.StatusBadGateway)
	f.call("Ada's phone", "signed", http.MethodPut, ntfyPath, topic, http.StatusOK)
	if got := f.notices("Ada").Ntfy; *got != (Ntfy{Server: ntfy.URL, Topic: "ada"}) || f.notices("Ben").Ntfy != nil {
		t.Errorf("Ada reads %+v, and Ben %+v", got, f.notices("Ben").Ntfy)
	}

	f.Notify("Ben")
	f.Notify("Ada")
	if got := ntfy.Await(t, "ada", 1); len(got) != 1 || got[0] != (ntfytest.Message{Title: "Sotto", Message: Line, Click: link}) {
		t.Errorf("ntfy got %+v", got)
	}

	f.call("Ben", "signed", http.MethodPut, ntfyPath, Ntfy{Server: ntfy.URL, Topic: "bens-secret"}, http.StatusOK)
	f.Notify("Ben")
	if trouble := receive(t, f.troubles).Error(); !strings.Contains(trouble, "access token") || strings.Contains(trouble, "bens-secret") {
		t.Errorf("without a token: %s", trouble)
	}
	f.call("Ben", "signed", http.MethodPut, ntfyPath, Ntfy{Server: ntfy.URL, Topic: ntfytest.OpenTopic}, http.StatusOK)
	f.test("Ben", http.StatusOK)
	ntfy.Await(t, ntfytest.OpenTopic, 1)

	f.call("Ada", "", http.MethodDelete, ntfyPath, nil, http.StatusOK)
	check(t, f.KeepOnly(t.Context(), []string{"Ada"}))
	if f.notices("Ada").Ntfy != nil || f.notices("Ben").Ntfy != nil {
		t.Error("a topic outlasted being turned off, or its member")
	}
}

func TestBadTopicsAreRefused(t *testing.T) {
	for _, bad := range []Ntfy{
		{Server: "ntfy.example", Topic: "a"},
		{Server: "ftp://ntfy.example", Topic: "a"},
		{Server: "https://ada:secret@ntfy.example", Topic: "a"},
		{Server: "https://ntfy.example/?", Topic: "a"},
		{Server: "http://203.0.113.7", Topic: "a"},
		{Server: "https://169.254.1.1", Topic: "a"},
		{Server: "https://ntfy.example", Topic: "../a"},
		{Server: "https://ntfy.example"},
		{Server: "https://ntfy.example", Topic: "a", Token: "tk_a\r\nX-Email: a"},
	} {
		if _, err := bad.checked(); err == nil {
			t.Errorf("%+v was taken", bad)
		}
	}
}

func TestAFloodBecomesFewNoticesAndASlowServerHoldsUpNobodyElse(t *testing.T) {
	f := start(t)
	f.pace = rate.Every(300 * time.Millisecond)
	var count atomic.Int32
	mock := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			<-t.Context().Done()
		} else {
			count.Add(1)
		}
	}))
	t.Cleanup(mock.Close)
	check(t, f.setNtfy(t.Context(), "Ben", &Ntfy{Server: mock.URL, Topic: "slow"}))
	check(t, f.setNtfy(t.Context(), "Ada", &Ntfy{Server: mock.URL, Topic: "ada"}))
	began := time.Now()
	for range 200 {
		f.Notify("Ben")
		f.Notify("Ada")
		time.Sleep(time.Millisecond)
	}
	for count.Load() <= burst && time.Since(began) < 5*time.Second {
		time.Sleep(10 * time.Millisecond)
	}
	got := int(count.Load())
	if most := burst + int(time.Since(began).Seconds()*float64(f.pace)); got <= burst || got > most {
		t.Errorf("%d notices, want the burst, then one for the rest, and at most %d", got, most)
	}
}

func TestTestNoticesAreLimitedAndRedirectsAreNotFollowed(t *testing.T) {
	f := start(t)
	mock := httptest.NewServer(http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect))
	defer mock.Close()
	check(t, f.setNtfy(t.Context(), "Ada", &Ntfy{Server: mock.URL, Topic: "ada"}))
	for range burst {
		if answer := f.test("Ada", http.StatusBadGateway); !strings.Contains(answer, "redirects are not followed") {
			t.Fatal(answer)
		}
	}
	f.test("Ada", http.StatusTooManyRequests)
}
