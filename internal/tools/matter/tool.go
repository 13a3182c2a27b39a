// Package matter indexes a folder of the owners' documents, keeps the index current and answers from it.
package matter

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

const (
	actionType = "matter.search"
	pagesGiven = 3
	nameBytes  = 200
)

// A Tool searches the matter for owners.
type Tool struct {
	Index  *Index // nil when no folder is set
	Owners tools.Owners
}

// Handles implements tools.Tool.
func (Tool) Handles(t string) bool { return t == actionType }

// Offer tells owners' language models of the search.
func (t Tool) Offer() []conversation.Tool {
	if t.Index == nil {
		return nil
	}
	return []conversation.Tool{{
		Definition: conversation.Define("search_documents",
			"Search the owner's own documents, such as contracts, letters, bills, manuals and notes. Give a whole question, with its names and dates. Name the document and page in your answer.",
			conversation.Schema{"query": conversation.TextSchema}, "query"),
		Lookup: true, Local: true, OwnersOnly: true,
		Action: conversation.Decoding(func(arguments struct{ Query string }) (approval.Action, error) {
			if strings.TrimSpace(arguments.Query) == "" {
				return approval.Action{}, errors.New("query is empty")
			}
			return approval.Action{Type: actionType, Params: map[string]any{"query": arguments.Query}}, nil
		}),
	}}
}

// Run implements tools.Tool.
func (t Tool) Run(_ context.Context, call tools.Call) (tools.Result, error) {
	query, _ := call.Action.Params["query"].(string)
	switch {
	case t.Owners.Admit(call) != nil: // the same words whether or not there is a matter
		return tools.Result{}, tools.Failf("Only an owner can ask for that.")
	case t.Index == nil:
		return tools.Result{}, tools.Failf("No folder of documents has been set up.")
	case strings.TrimSpace(query) == "":
		return tools.Result{}, tools.Failf("Tell me what to look for in your documents.")
	}
	hits := t.Index.Search(query, pagesGiven)
	if len(hits) == 0 {
		return t.nothingFound()
	}
	var content strings.Builder
	best, doubt := hits[0], ""
	if best.Doubtful {
		doubt = "I found nothing that clearly fits. This is the closest. "
		content.WriteString(doubt + "\n")
	}
	for _, hit := range hits {
		fmt.Fprintf(&content, "[%s, page %d]\n%s\n\n", shortName(hit.Document), hit.Page, hit.Context)
	}
	return tools.Result{
		Say:     doubt + fmt.Sprintf("%s, page %d, says: %s", title(path.Base(best.Document)), best.Page, best.Quote),
		Content: strings.TrimSpace(content.String()),
		Sources: []privacy.Source{privacy.Matter}, Origin: "a document", Private: true, Lookup: true,
	}, nil
}

func (t Tool) nothingFound() (tools.Result, error) {
	say := "I found nothing about that in your documents."
	switch s := t.Index.progress(); {
	case s.failure != nil:
		return tools.Result{}, tools.Failf("I can't read your documents just now. Sotto's status says why.")
	case s.reading:
		say = "I found nothing about that so far, but I'm still reading your documents."
	case s.skipped > 0:
		say += " There are some files that I couldn't read."
	}
	return tools.Result{Say: say, Content: say, Private: true, Lookup: true}, nil
}

// shortName leaves out the folders of a long path.
func shortName(name string) string {
	if len(name) > nameBytes {
		return clip(path.Base(name), nameBytes)
	}
	return name
}

// title is a document's name as one would say it.
func title(name string) string {
	return strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSuffix(name, path.Ext(name)))
}
