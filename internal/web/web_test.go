package web

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func fetch(path, etag string) *httptest.ResponseRecorder {
	mux := http.NewServeMux()
	for pattern, handler := range files() {
		mux.Handle(pattern, handler)
	}
	r, w := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	r.Header.Set("If-None-Match", etag)
	mux.ServeHTTP(w, r)
	return w
}

func TestThePageLoadsOnlyItsOwnFilesUnderThePolicy(t *testing.T) {
	paths := []string{"/"}
	for _, link := range regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(fetch("/", "").Body.String(), -1) {
		paths = append(paths, link[1])
	}
	if len(paths) < 3 {
		t.Fatalf("the page names no script and style sheet: %v", paths)
	}
	for _, path := range paths {
		w := fetch(path, "")
		policy := w.Header().Get("Content-Security-Policy")
		if w.Code != http.StatusOK || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: status %d, policy %q", path, w.Code, policy)
		}
	}
}

func TestFilesHaveTheTypesThatBrowsersInsistOn(t *testing.T) {
	for path, want := range map[string]string{"/": "text/html", "/app.js": "javascript", "/app.css": "text/css", "/icon.svg": "image/svg+xml"} {
		if got := fetch(path, "").Header().Get("Content-Type"); !strings.Contains(got, want) {
			t.Errorf("%s is %q, not %s", path, got, want)
		}
	}
}

func TestOnlyAnUnchangedFileIsNotSentAgain(t *testing.T) {
	etag := fetch("/app.js", "").Header().Get("ETag")
	if same, other := fetch("/app.js", etag).Code, fetch("/app.css", etag).Code; same != http.StatusNotModified || other != http.StatusOK {
		t.Errorf("the same file gave %d, and another %d", same, other)
	}
}

func TestOtherPathsAreLeftToTheAPI(t *testing.T) {
	for _, path := range []string{"/v1/nothing", "/dist/app.js", "/web.go"} {
		if code := fetch(path, "").Code; code != http.StatusNotFound {
			t.Errorf("%s gave %d", path, code)
		}
	}
}
