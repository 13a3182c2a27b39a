package browsertest

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/sotto/sotto/internal/server"
)

// routePaths are read from the source, so that a new route is covered as soon as it is written.
func routePaths(t *testing.T) (paths []string) {
	t.Helper()
	whole, ending := regexp.MustCompile(`"(?:[A-Z]+ )?(/v1/[\w/{}.-]+)"`), regexp.MustCompile(`\b(?:at|path)\+"(/[\w/{}.-]+)"`)
	files, err := filepath.Glob("../../*/*.go")
	check(t, err)
	for _, file := range append(files, "../../agents/screens/screens.go") {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		source, err := os.ReadFile(file)
		check(t, err)
		bases := []string{"/v1/agents"}
		for _, match := range whole.FindAllSubmatch(source, -1) {
			bases = append(bases, string(match[1]))
		}
		paths = append(paths, bases...)
		for _, match := range ending.FindAllSubmatch(source, -1) {
			for _, base := range bases {
				paths = append(paths, base+string(match[1]))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// cookiesAreWorthless sends the screen's cookies as a server on another port could, with Sotto's own Origin.
// Every route must answer as it does a stranger.
func (s *screen) cookiesAreWorthless(d *daemon) {
	s.t.Helper()
	cookies, origin := call(s, network.GetCookies, network.GetCookiesParams{}).Cookies, strings.TrimSuffix(d.url, "/")
	send := func(method, path, key string, cookies []*network.Cookie) (status int, body string) {
		request, err := http.NewRequestWithContext(s.t.Context(), method, origin+path, strings.NewReader("{}"))
		check(s.t, err)
		request.Header = http.Header{"Origin": {origin}, "Content-Type": {"application/json"}, server.PageKeyHeader: {key}}
		for _, cookie := range cookies {
			request.Header.Add("Cookie", cookie.Name+"="+cookie.Value)
		}
		response, err := http.DefaultClient.Do(request)
		check(s.t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		check(s.t, err)
		return response.StatusCode, string(text)
	}
	ownKey := run(s, chromedp.Evaluate[string](`localStorage.getItem("sotto.page-key")`))
	if status, body := send(http.MethodGet, "/v1/about", ownKey, cookies); status != http.StatusOK {
		s.t.Fatalf("with the page's own key, the cookies got %d %s", status, body)
	}
	for _, path := range routePaths(s.t) {
		path = strings.NewReplacer("{", "", "}", "").Replace(path)
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
			wantStatus, wantBody := send(method, path, "", nil)
			for _, key := range []string{"", strings.Repeat("ab", 32)} {
				status, body := send(method, path, key, cookies)
				if status != wantStatus || method == http.MethodGet && body != wantBody {
					s.t.Errorf("%s %s gave the %s's cookies %d %s", method, path, s.name, status, body)
				}
			}
		}
	}
}
