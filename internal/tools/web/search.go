package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/tools"
)

const (
	maxQueryBytes = 400
	maxResults    = 6
)

// A Search asks the owner's SearXNG, wherever that is.
type Search struct {
	Settings config.SearXNG
	Owners   tools.Owners
	Via      http.RoundTripper // nil but in tests
}

// Handles accepts web.search.
func (Search) Handles(actionType string) bool { return actionType == config.WebSearch }

// Offer describes the tool to a model.
func (Search) Offer() []conversation.Tool {
	return []conversation.Tool{{
		Definition: conversation.Define("web_search", "Search the web.", conversation.Schema{"query": conversation.TextSchema}, "query"),
		Lookup:     true, OwnersOnly: true,
		Action: conversation.Decoding(func(a struct{ Query string }) (approval.Action, error) {
			if a.Query = strings.TrimSpace(a.Query); a.Query == "" || len(a.Query) > maxQueryBytes {
				return approval.Action{}, errors.New("the query must be a few words")
			}
			return approval.Action{Type: config.WebSearch, Params: map[string]any{"query": a.Query}}, nil
		}),
	}}
}

// Run lists the first results.
func (s Search) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	if err := s.Owners.Admit(call); err != nil {
		return tools.Result{}, err
	}
	query, _ := call.Action.Params["query"].(string)
	found, err := s.ask(ctx, query)
	if err != nil {
		return tools.Result{}, failure(err, "search server")
	}
	var b, spoken strings.Builder
	for _, r := range found.Results[:min(len(found.Results), maxResults)] {
		fmt.Fprintf(&b, "%.120s\n%.300s\n%.300s\n\n", r.Title, r.URL, r.Content)
		fmt.Fprintf(&spoken, "%.120s\n%.300s\n", r.Title, r.Content)
	}
	result := tools.Result{Content: cmp.Or(b.String(), "Nothing was found."), Origin: "a web search", Lookup: true}
	result.Say = conversation.Quote(result.Origin, spoken.String(), "")
	return result.Tagged(cmp.Or(s.Settings.Privacy, config.TagPublic)), nil
}

type findings struct {
	Results      []struct{ Title, URL, Content string }
	Unresponsive []json.RawMessage `json:"unresponsive_engines"`
}

func (s Search) ask(ctx context.Context, query string) (found findings, err error) {
	address, err := url.Parse(s.Settings.URL)
	if err != nil {
		return found, err
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/search") + "/search"
	values := address.Query()
	values.Set("q", query)
	values.Set("format", "json")
	address.RawQuery = values.Encode()

	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	// A query can ask SearXNG for a redirect to anywhere.
	client := &http.Client{Transport: s.Via, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	if s.Via == nil {
		client.Transport = transport(&net.Dialer{})
	}
	switch got, err := get(ctx, client, address, "application/json"); {
	case err != nil:
		return found, err
	case got.status == http.StatusForbidden:
		return found, tools.Failf("The search server refused. Its settings must list JSON among the search formats.")
	case got.status != http.StatusOK:
		return found, tools.Failf("The search server answered with status %d.", got.status)
	case json.Unmarshal(got.body, &found) != nil || found.Results == nil:
		return found, tools.Failf("The search server's answer was not that of a SearXNG.")
	case len(found.Results) == 0 && len(found.Unresponsive) > 0:
		return found, tools.Failf("The search found nothing, but some of its engines did not answer.")
	}
	return found, nil
}
