package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/localnet"
	"github.com/sotto/sotto/internal/tools"
)

const (
	maxAddressBytes = 2048
	maxRedirects    = 5
	maxElements     = 50_000
)

// A Reader gets the readable text of public pages.
type Reader struct {
	Settings config.PageReading
	Owners   tools.Owners
	Via      http.RoundTripper // nil but in tests, whose pages it then serves in place of the public web
}

// Handles accepts web.read.
func (Reader) Handles(actionType string) bool { return actionType == config.WebRead }

// Offer describes the tool to a model.
func (Reader) Offer() []conversation.Tool {
	return []conversation.Tool{{
		Definition: conversation.Define("web_read", "Read a public web page.", conversation.Schema{"url": conversation.TextSchema}, "url"),
		Lookup:     true, OwnersOnly: true,
		Action: conversation.Decoding(func(a struct{ URL string }) (approval.Action, error) {
			if a.URL = strings.TrimSpace(a.URL); !strings.Contains(a.URL, "://") {
				a.URL = "https://" + a.URL
			}
			if u, err := url.Parse(a.URL); err != nil || !isPlain(u) {
				return approval.Action{}, errors.New("the url must be a web address with no user name")
			}
			return approval.Action{Type: config.WebRead, Params: map[string]any{"url": a.URL}}, nil
		}),
	}}
}

func isPlain(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && u.User == nil && len(u.String()) <= maxAddressBytes
}

// Run reads one page.
func (r Reader) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	if err := r.Owners.Admit(call); err != nil {
		return tools.Result{}, err
	}
	address, _ := call.Action.Params["url"].(string)
	text, err := r.read(ctx, address)
	if err != nil {
		return tools.Result{}, failure(err, "page")
	}
	result := tools.Result{Say: conversation.Quote("a web page", text, ""), Content: text, Origin: "a web page", Lookup: true}
	return result.Tagged(cmp.Or(r.Settings.Privacy, config.TagPublic)), nil
}

func (r Reader) read(ctx context.Context, raw string) (string, error) {
	address, err := url.Parse(raw)
	if err != nil || !isPlain(address) {
		return "", tools.Failf("That is not the address of a web page.")
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	client := &http.Client{Transport: r.Via, CheckRedirect: checkRedirect}
	if r.Via == nil {
		client.Transport = transport(localnet.PublicDialer())
	}
	page, err := get(ctx, client, address, "text/html, text/*;q=0.8")
	if err != nil {
		return "", err
	} else if page.status != http.StatusOK {
		return "", tools.Failf("The page's server answered with status %d.", page.status)
	}
	extracted := make(chan string, 1)
	go func() { extracted <- textOf(page) }() // it cannot be interrupted
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case text := <-extracted:
		if text = strings.TrimSpace(text); text == "" {
			return "", tools.Failf("That page has no text that I can read.")
		}
		return text, nil
	}
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects || !isPlain(next.URL) {
		return tools.Failf("That page redirects in a way that I won't follow.")
	}
	next.Header.Del("Referer")
	return nil
}

// textOf is empty for what is not text, or cannot be parsed.
func textOf(page answer) string {
	defer func() { _ = recover() }() // a stranger's markup must not end the daemon
	kind, _, _ := mime.ParseMediaType(cmp.Or(page.contentType, http.DetectContentType(page.body)))
	var decoded io.Reader = bytes.NewReader(page.body)
	// Unless it is declared, the encoding is guessed from the first kilobyte alone.
	if encoding, _, certain := charset.DetermineEncoding(page.body, page.contentType); certain || !utf8.Valid(page.body) {
		decoded = encoding.NewDecoder().Reader(decoded)
	}
	switch {
	case kind == "text/html" || kind == "application/xhtml+xml":
		return articleIn(decoded, page.address)
	case strings.HasPrefix(kind, "text/") || kind == "application/json":
		text, _ := io.ReadAll(decoded)
		return string(text)
	}
	return ""
}

func articleIn(markup io.Reader, address *url.URL) string {
	document, err := html.Parse(markup)
	if err != nil {
		return ""
	}
	parser := readability.NewParser()
	parser.MaxElemsToParse = maxElements
	article, err := parser.ParseAndMutate(document, address)
	var text strings.Builder
	if err != nil || article.Node == nil || article.RenderText(&text) != nil || strings.TrimSpace(text.String()) == "" {
		return ""
	}
	return article.Title() + "\n\n" + text.String()
}
