package config

import (
	"reflect"
	"slices"

	"github.com/sotto/sotto/approval"
)

// loosenings counts every change but turning a tool off and raising its tier.
func (t Tools) loosenings(next Tools) (all []string) {
	add := func(loosens bool, what string) {
		if loosens {
			all = append(all, what)
		}
	}
	within := next.noLooserThan(t)
	for _, folder := range next.Files.Folders {
		add(!slices.Contains(within.Files.Folders, folder) || next.Files.Rating != within.Files.Rating,
			"Let owners search the files in "+folder+next.Files.terms())
	}
	add(next.WebSearch != within.WebSearch, "Let owners search the web through "+Redacted(next.WebSearch.URL)+next.WebSearch.terms())
	add(next.WebRead != within.WebRead, "Let owners read web pages"+next.WebRead.terms())
	for _, server := range next.MCP {
		allowed, _ := within.server(server.Name)
		add(!reflect.DeepEqual(allowed, server), server.describe())
	}
	return all
}

// terms words what is set, for the owner who signs it.
func (r Rating) terms() (terms string) {
	if r.Tier != "" {
		terms += ", at tier " + r.Tier
	}
	if r.Privacy != "" {
		terms += ", tagged " + r.Privacy
	}
	return terms
}

// noLooserThan leaves a tool off if either has it off, and otherwise as limit has it, at the higher tier.
func (t Tools) noLooserThan(limit Tools) Tools {
	within := Tools{Files: FileSearch{Rating: t.Files.Rating}, WebSearch: t.WebSearch, WebRead: t.WebRead}
	for _, folder := range t.Files.Folders {
		if slices.Contains(limit.Files.Folders, folder) {
			within.Files = FileSearch{append(within.Files.Folders, folder), limit.Files.raisedTo(t.Files.Rating, approval.None)}
		}
	}
	if t.WebSearch.URL != "" {
		within.WebSearch = SearXNG{limit.WebSearch.URL, limit.WebSearch.raisedTo(t.WebSearch.Rating, approval.None)}
	}
	if t.WebRead.Enabled {
		within.WebRead = PageReading{limit.WebRead.Enabled, limit.WebRead.raisedTo(t.WebRead.Rating, approval.None)}
	}
	for _, server := range t.MCP {
		if signed, ok := limit.server(server.Name); ok {
			signed.Tools = tidied(signed.Tools, func(tool *MCPTool) {
				if edited, listed := server.Tool(tool.Name); listed {
					tool.Rating = tool.raisedTo(edited.Rating, approval.PhoneTap)
				}
			})
			within.MCP = append(within.MCP, signed)
		}
	}
	return within
}

func (r Rating) raisedTo(other Rating, unrated approval.Tier) Rating {
	if other.tier(unrated) >= r.tier(unrated) {
		r.Tier = other.Tier
	}
	return r
}
