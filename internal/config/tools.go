package config

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/privacy"
)

// The types of action of the built-in owner tools.
const (
	FilesSearch = "files.search"
	WebSearch   = "web.search"
	WebRead     = "web.read"
)

// The values of Rating.Privacy, besides the privacy sources.
const (
	TagPublic  = "public"  // anyone may know it
	TagPrivate = "private" // it must not leave the house, though it sets no floor on speech
)

// Tools are what owners' conversations may use besides the house. All are off by default.
type Tools struct {
	Files     FileSearch  `yaml:"files"`
	WebSearch SearXNG     `yaml:"web_search"`
	WebRead   PageReading `yaml:"web_read"`
	MCP       []MCPServer `yaml:"mcp"`
}

// A Rating is the proof that a tool needs, and how private its results are. Empty is the tool's default.
type Rating struct {
	Tier    string `yaml:"tier"`
	Privacy string `yaml:"privacy"`
}

// FileSearch is on when it has folders.
type FileSearch struct {
	Folders []string `yaml:"folders"`
	Rating  `yaml:",inline"`
}

// SearXNG is on when it has an address.
type SearXNG struct {
	URL    string `yaml:"url"`
	Rating `yaml:",inline"`
}

// PageReading lets the model read public web pages.
type PageReading struct {
	Enabled bool `yaml:"enabled"`
	Rating  `yaml:",inline"`
}

// Over returns a policy that enforces the tools' tiers and money mappings as well.
func (t Tools) Over(policy *approval.Policy) *approval.Policy {
	var rated []approval.Tool
	for actionType, r := range map[string]Rating{FilesSearch: t.Files.Rating, WebSearch: t.WebSearch.Rating, WebRead: t.WebRead.Rating} {
		if r.Tier != "" {
			rated = append(rated, approval.Tool{Type: actionType, Tier: r.tier(), Lookup: true})
		}
	}
	for _, server := range t.MCP {
		for _, tool := range server.Tools {
			rated = append(rated, approval.Tool{
				Type: server.ActionType(tool.Name), Tier: tool.tier(), Lookup: tool.Lookup, CountsAs: tool.Money.countsAs(),
			})
		}
	}
	return policy.WithTools(rated)
}

func (r Rating) tier() (tier approval.Tier) {
	if r.Tier == "" || tier.UnmarshalText([]byte(r.Tier)) != nil {
		return approval.PhoneTap
	}
	return tier
}

func (r *Rating) tidy() { r.Tier, r.Privacy = keyword(r.Tier), keyword(r.Privacy) }

func (r Rating) check(key string) *problem {
	if err := new(approval.Tier).UnmarshalText([]byte(r.Tier)); err != nil {
		return &problem{key + ".tier", "is refused: " + err.Error()}
	}
	return checkTag(key+".privacy", r.Privacy)
}

func checkTag(key, tag string) *problem {
	if _, err := privacy.ParseSource(tag); err != nil && tag != "" && tag != TagPublic && tag != TagPrivate {
		return &problem{key, fmt.Sprintf("is refused: %v, %s, %s", err, TagPrivate, TagPublic)}
	}
	return nil
}

func (t *Tools) tidy() {
	t.Files.tidy()
	t.WebSearch.tidy()
	t.WebRead.tidy()
	t.Files.Folders = tidied(t.Files.Folders, trim)
	t.WebSearch.URL = strings.TrimSpace(t.WebSearch.URL)
	t.MCP = tidied(t.MCP, (*MCPServer).tidy)
}

// tidied returns a tidy copy of a list, which is nil if the list is empty.
func tidied[T any](list []T, tidy func(*T)) []T {
	list = append([]T(nil), list...)
	for i := range list {
		tidy(&list[i])
	}
	return list
}

func trim(text *string) { *text = strings.TrimSpace(*text) }

func (t Tools) check() *problem {
	if slices.Contains(t.Files.Folders, "") {
		return &problem{"tools.files.folders", "has an empty entry: write the home folder as ~/"}
	}
	for i, server := range t.MCP {
		if p := server.check(fmt.Sprintf("tools.mcp[%d]", i), t.MCP[:i]); p != nil {
			return p
		}
	}
	return cmp.Or(
		t.Files.check("tools.files"), t.WebSearch.check("tools.web_search"), t.WebRead.check("tools.web_read"),
		checkAddress("tools.web_search.url", t.WebSearch.URL),
	)
}

func checkAddress(key, address string) *problem {
	switch u, err := url.Parse(address); {
	case address == "":
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return &problem{key, "must look like http://127.0.0.1:8888"}
	case u.User != nil:
		return &problem{key, "must not hold a user name or password"}
	}
	return nil
}

// loosenings counts any change of a rating, since tags have no order.
func (t Tools) loosenings(next Tools) (all []string) {
	add := func(loosens bool, what string) {
		if loosens {
			all = append(all, what)
		}
	}
	for _, folder := range next.Files.Folders {
		add(!slices.Contains(t.Files.Folders, folder) || next.Files.Rating != t.Files.Rating, "Let owners search the files in "+folder+next.Files.terms())
	}
	add(next.WebSearch.URL != "" && next.WebSearch != t.WebSearch, "Let owners search the web through "+Redacted(next.WebSearch.URL)+next.WebSearch.terms())
	add(next.WebRead.Enabled && next.WebRead != t.WebRead, "Let owners read web pages"+next.WebRead.terms())
	for _, server := range next.MCP {
		before, _ := t.server(server.Name)
		add(!reflect.DeepEqual(before, server), server.describe())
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

// noLooserThan leaves a tool off if either has it off, and otherwise as limit has it.
func (t Tools) noLooserThan(limit Tools) Tools {
	var within Tools
	for _, folder := range t.Files.Folders {
		if slices.Contains(limit.Files.Folders, folder) {
			within.Files = FileSearch{append(within.Files.Folders, folder), limit.Files.Rating}
		}
	}
	if len(t.Files.Folders) == 0 {
		within.Files = t.Files
	}
	if within.WebSearch = t.WebSearch; t.WebSearch.URL != "" {
		within.WebSearch = limit.WebSearch
	}
	if within.WebRead = t.WebRead; t.WebRead.Enabled {
		within.WebRead = limit.WebRead
	}
	for _, server := range t.MCP {
		if signed, ok := limit.server(server.Name); ok {
			within.MCP = append(within.MCP, signed)
		}
	}
	return within
}

func (t Tools) server(name string) (MCPServer, bool) {
	if i := slices.IndexFunc(t.MCP, func(s MCPServer) bool { return s.Name == name }); i >= 0 {
		return t.MCP[i], true
	}
	return MCPServer{}, false
}

func (t *Tools) paths() (paths []*string) {
	for i := range t.Files.Folders {
		paths = append(paths, &t.Files.Folders[i])
	}
	for i := range t.MCP {
		server := &t.MCP[i]
		if paths = append(paths, server.secretFiles()...); len(server.Command) > 0 && strings.Contains(server.Command[0], "/") {
			paths = append(paths, &server.Command[0])
		}
	}
	return paths
}

// SecretFiles lists the files of credentials that the settings name.
func (c Config) SecretFiles() []string {
	files := []string{c.Conversation.APIKeyFile, c.Guard.PostgresURLFile, c.Guard.SecretFile}
	for _, server := range c.Tools.MCP {
		for _, file := range server.secretFiles() {
			files = append(files, *file)
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}
