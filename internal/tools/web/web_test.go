package web

import (
	"compress/gzip"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/localnet"
	"github.com/sotto/sotto/internal/tools"
)

var owners = tools.Owners{"ada"}

func call(name, value string) tools.Call {
	return tools.Call{Member: "ada", Action: approval.Action{Params: map[string]any{name: value}}}
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// publicly returns a reader for which one server counts as public. Any other meets the real check.
func publicly(server *httptest.Server) Reader {
	via := transport(localnet.PublicDialer())
	checked := via.DialContext
	via.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		if address == server.Listener.Addr().String() {
			return new(net.Dialer).DialContext(ctx, network, address)
		}
		return checked(ctx, network, address)
	}
	return Reader{Owners: owners, Via: via}
}

func TestNothingInTheHouseIsRead(t *testing.T) {
	private := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the private server was reached") })
	public := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	for _, address := range []string{
		private.URL, strings.Replace(private.URL, "127.0.0.1", "localhost", 1), strings.Replace(private.URL, "127.0.0.1", "[::ffff:127.0.0.1]", 1),
	} {
		_, direct := Reader{Owners: owners}.Run(t.Context(), call("url", address))
		_, redirected := publicly(public).Run(t.Context(), call("url", public.URL+"?to="+address))
		for _, err := range []error{direct, redirected} {
			if err == nil || !strings.Contains(err.Error(), "public web") {
				t.Errorf("%s: got %v", address, err)
			}
		}
	}
	if transport(localnet.PublicDialer()).Proxy != nil {
		t.Error("a proxy would hide the address from the check")
	}
}

func TestPagesAsServersSendThem(t *testing.T) {
	article := "<title>Tea</title><script>tracker()</script><nav><a href=/>Menu</a></nav><article><p>" +
		strings.Repeat("Warm the pot, then pour. ", 60) + "A café opened.</p></article>"
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Referer() != "" || len(r.Cookies()) > 0 || r.Header.Get("Authorization") != "" {
			t.Errorf("%s was told too much: %v", r.URL, r.Header)
		}
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/utf8":
			fmt.Fprint(w, article)
		case "/latin1":
			w.Header().Set("Content-Type", "text/html; charset=iso-8859-1")
			fmt.Fprint(w, strings.ReplaceAll(article, "é", "\xe9"))
		case "/short":
			fmt.Fprint(w, "<p>A café opened.")
		case "/moved":
			http.SetCookie(w, &http.Cookie{Name: "a", Value: "b"})
			http.Redirect(w, r, "/utf8", http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/user":
			http.Redirect(w, r, "http://me:pw@"+r.Host+"/utf8", http.StatusFound)
		case "/picture":
			w.Header().Set("Content-Type", "image/png")
			fmt.Fprint(w, "PNG")
		case "/deep":
			fmt.Fprint(w, strings.Repeat("<div>", 100_000))
		case "/endless":
			w.Header().Set("Content-Type", "text/plain")
			w.Header().Set("Content-Encoding", "gzip")
			for packed, err := gzip.NewWriter(w), error(nil); err == nil && r.Context().Err() == nil; {
				_, err = packed.Write([]byte(article))
			}
		case "/stalls":
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	})
	for _, path := range []string{"/utf8", "/latin1", "/short", "/moved", "/endless"} {
		got, err := publicly(server).Run(t.Context(), call("url", server.URL+path))
		clutter := path != "/endless" && (strings.Contains(got.Content, "tracker") || strings.Contains(got.Content, "Menu"))
		if err != nil || !strings.Contains(got.Content, "A café opened.") || clutter || len(got.Content) > 2*maxBodyBytes || got.Origin == "" || got.Private {
			t.Errorf("%s: %.200q, %v", path, got.Content, err)
		}
	}
	for path, want := range map[string]string{"/loop": "redirects", "/user": "redirects", "/picture": "no text", "/deep": "no text", "/gone": "404"} {
		if _, err := publicly(server).Run(t.Context(), call("url", server.URL+path)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := publicly(server).Run(ctx, call("url", server.URL+"/stalls")); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("a stalled page: %v", err)
	}
}

func TestOnlyPlainWebAddressesAreProposed(t *testing.T) {
	for address, ok := range map[string]bool{
		"https://example.org/a?b": true, "example.org": true, "": false, "file:///notes": false, "https://me:pw@example.org": false,
		"ftp://example.org": false, "https://example.org/" + strings.Repeat("a", maxAddressBytes): false,
	} {
		if _, err := (Reader{}).Offer()[0].Action(fmt.Appendf(nil, `{"url":%q}`, address)); (err == nil) != ok {
			t.Errorf("%.40q: %v", address, err)
		}
	}
}

func TestSearch(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/searx/search" || r.FormValue("format") != "json" {
			t.Errorf("asked for %s", r.URL)
		}
		switch r.FormValue("q") {
		case "tea & cake":
			fmt.Fprint(w, `{"results":[{"title":"Tea","url":"https://example.org/tea","content":"Warm the pot","score":1.5}],"unresponsive_engines":[]}`)
		case "nothing":
			fmt.Fprint(w, `{"results":[]}`)
		case "blocked":
			fmt.Fprint(w, `{"results":[],"unresponsive_engines":[["one","timeout"]]}`)
		case "no json":
			w.WriteHeader(http.StatusForbidden)
		case "!!bang":
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		default:
			fmt.Fprint(w, "<html>")
		}
	})
	for _, address := range []string{"/searx", "/searx/", "/searx/search"} {
		search := Search{Settings: config.SearXNG{URL: server.URL + address}, Owners: owners}
		for query, want := range map[string]string{
			"tea & cake": "Tea\nhttps://example.org/tea\nWarm the pot", "nothing": "Nothing was found", "blocked": "did not answer",
			"no json": "JSON", "!!bang": "302", "other": "not that of a SearXNG",
		} {
			if got, err := search.Run(t.Context(), call("query", query)); !strings.Contains(fmt.Sprint(got.Content, err), want) || err == nil && got.Origin == "" {
				t.Errorf("%q: %+v, %v", query, got, err)
			}
		}
	}
}

func TestOnlyOwnersUseTheWeb(t *testing.T) {
	server := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was made") })
	asked := call("url", server.URL)
	asked.Member = "ben"
	for _, tool := range []tools.Tool{publicly(server), Search{Settings: config.SearXNG{URL: server.URL}, Owners: owners}} {
		if _, err := tool.Run(t.Context(), asked); err == nil || !strings.Contains(err.Error(), "Only an owner") {
			t.Errorf("%T: %v", tool, err)
		}
	}
}
