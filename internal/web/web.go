// Package web serves the app that is the Wall, the control panel and the phone. Its source is in web/;
// `make web` builds it into dist, which is committed so that `go build` needs no Node.
package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"time"

	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/server"
)

//go:embed dist
var dist embed.FS

// The app runs only its own files, talks only to the daemon, and is never framed.
var securityHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src 'self' blob:; " +
		"connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Permissions-Policy":           "camera=(self), microphone=(self), geolocation=()",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
}

// about is what the app's frame says of the household.
type about struct {
	Name     string `json:"name"` // what the assistant is called
	Practice bool   `json:"practice"`
}

// Register serves each of the app's files at the root.
func Register(api *server.API, house household.Household) {
	server.Route(api, server.Paired, http.MethodGet, "/v1/about", "The assistant's name, and whether the house is for practice",
		func(context.Context, *server.Nothing) (about, error) {
			return about{house.Settings().Name, house.Status().House == "practice"}, nil
		})
	for pattern, handler := range files() {
		api.Handle(server.Open, pattern, handler)
	}
}

// files has a pattern for each file, so that any other path keeps the API's own answer.
func files() map[string]http.Handler {
	handlers := map[string]http.Handler{}
	entries, _ := dist.ReadDir("dist") // embedded, so it is there
	for _, entry := range entries {
		content, _ := dist.ReadFile(path.Join("dist", entry.Name()))
		at := entry.Name()
		if at == "index.html" {
			at = "{$}"
		}
		handlers["GET /"+at] = file(entry.Name(), content)
	}
	return handlers
}

func file(name string, content []byte) http.HandlerFunc {
	tag := fmt.Sprintf(`"%x"`, sha256.Sum256(content))
	return func(w http.ResponseWriter, r *http.Request) {
		for header, value := range securityHeaders {
			w.Header().Set(header, value)
		}
		// Checked on each load, so that a new daemon never runs an old page.
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}
