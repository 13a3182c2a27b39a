// Package files searches the folders that the owner has named, by file name and by content.
package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/document"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

const (
	maxQueryBytes = 400
	maxResults    = 8
	maxReadBytes  = 20 << 20 // a larger file is found by its name alone
	timeLimit     = 10 * time.Second
)

// A Search keeps no index: it looks at the files as they are.
type Search struct {
	Settings  config.FileSearch
	Owners    tools.Owners
	Forbidden []string // files and folders that it never looks at, by whatever name it meets them
}

// Handles accepts files.search.
func (Search) Handles(actionType string) bool { return actionType == config.FilesSearch }

// Offer describes the tool to a model.
func (Search) Offer() []conversation.Tool {
	return []conversation.Tool{{
		Definition: conversation.Define("files_search", "Find the owner's files by a few keywords, all in the name or the text.",
			conversation.Schema{"query": conversation.TextSchema}, "query"),
		Lookup: true, Local: true, OwnersOnly: true,
		Action: conversation.Decoding(func(a struct{ Query string }) (approval.Action, error) {
			if len(a.Query) > maxQueryBytes || len(wordsOf(a.Query)) == 0 {
				return approval.Action{}, errors.New("the query must be a few words")
			}
			return approval.Action{Type: config.FilesSearch, Params: map[string]any{"query": a.Query}}, nil
		}),
	}}
}

type hit struct {
	file
	excerpt string
}

// Run lists the best files: first those whose names fit, and the newest before the older.
func (s Search) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	if err := s.Owners.Admit(call); err != nil {
		return tools.Result{}, err
	}
	query, _ := call.Action.Params["query"].(string)
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	tree := openTree(ctx, s.Settings.Folders, s.Forbidden)
	defer tree.close()
	if len(tree.roots) == 0 {
		return tools.Result{}, tools.Failf("I can't open any of the folders that I may search.")
	}
	hits, unread := find(ctx, tree.files, wordsOf(query))

	var b strings.Builder
	if ctx.Err() != nil {
		b.WriteString("Time ran out, so not every file was searched.\n")
	}
	if unread += tree.unread; unread > 0 {
		fmt.Fprintf(&b, "Files or folders that could not be read: %d.\n", unread)
	}
	if len(hits) == 0 {
		b.WriteString("No file has all of those words.")
	} else if len(hits) > maxResults {
		b.WriteString("There are more files than these.\n")
	}
	for _, h := range hits[:min(len(hits), maxResults)] {
		fmt.Fprintf(&b, "%s (changed %s)%s\n", h.shown(), h.info.ModTime().Format(time.DateOnly), h.excerpt)
	}
	result := tools.Result{Say: conversation.Quote("your files", b.String(), ""), Content: b.String(), Origin: "a file", Lookup: true}
	result = result.Tagged(cmp.Or(s.Settings.Privacy, string(privacy.Matter)))
	result.Private = true // no tag lets a file's text leave the house
	return result, nil
}

// find stops at one more hit than can be shown.
func find(ctx context.Context, all []file, words []string) (hits []hit, unread int) {
	for i := range all {
		all[i].lacks = missingFrom(all[i].path, words)
	}
	slices.SortStableFunc(all, func(a, b file) int {
		return cmp.Or(len(a.lacks)-len(b.lacks), b.info.ModTime().Compare(a.info.ModTime()))
	})
	for _, f := range all {
		var pages []string
		if ctx.Err() == nil && document.Readable(f.path) {
			var err error
			if pages, err = f.read(ctx); err != nil {
				unread++
			}
		}
		if text := strings.Join(pages, "\n"); !holdsKey(text) && len(missingFrom(text, f.lacks)) == 0 {
			if hits = append(hits, hit{f, excerpt(pages, words)}); len(hits) > maxResults {
				break
			}
		}
	}
	return hits, unread
}
