package config

import (
	"cmp"
	"fmt"
	"net/url"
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
			rated = append(rated, approval.Tool{Type: actionType, Tier: r.tier(approval.None), Lookup: true})
		}
	}
	for _, server := range t.MCP {
		for _, tool := range server.Tools {
			rated = append(rated, approval.Tool{
				Type: server.ActionType(tool.Name), Tier: tool.tier(approval.PhoneTap), Lookup: tool.Lookup, CountsAs: tool.Money.countsAs(),
			})
		}
	}
	return policy.WithTools(rated)
}

func (r Rating) tier(unrated approval.Tier) (tier approval.Tier) {
	if tier.UnmarshalText([]byte(r.Tier)) != nil {
		return approval.Deny
	}
	return cmp.Or(tier, unrated)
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
