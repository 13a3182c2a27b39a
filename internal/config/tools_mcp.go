package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/localnet"
)

// The values of Money.Kind.
const (
	MoneyTransfer = "transfer"
	MoneyPurchase = "purchase"
)

// An MCPServer is a program to run or an address to reach, with the owner's ratings of its tools.
type MCPServer struct {
	Name      string     `yaml:"name"`
	Command   []string   `yaml:"command"`
	Env       []Variable `yaml:"env"`
	URL       string     `yaml:"url"`
	TokenFile string     `yaml:"token_file"`
	Privacy   string     `yaml:"privacy"`     // of the tools that have no tag of their own
	Only      bool       `yaml:"only_listed"` // the model is told of no tool but those in Tools
	Accept    []string   `yaml:"accept"`      // fingerprints of tools that have changed
	Tools     []MCPTool  `yaml:"tools"`
}

// A Variable is part of a program's environment.
type Variable struct {
	Name  string `yaml:"name"`
	Value string `yaml:"value"`
	File  string `yaml:"file"` // holds the value, if that is a secret
}

// An MCPTool is what the owner says of a tool. What the server says of it counts for nothing.
type MCPTool struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	Rating      `yaml:",inline"`
	Lookup      bool   `yaml:"lookup"` // it changes nothing
	Local       bool   `yaml:"local"`  // its arguments stay in the house
	Money       *Money `yaml:"money"`
}

// Money says which arguments of a tool tell what it pays, and to whom. A dot leads into an object.
type Money struct {
	Kind             string   `yaml:"kind"`
	AmountFrom       string   `yaml:"amount_from"`
	Cents            bool     `yaml:"cents"` // the amount is in hundredths
	CurrencyFrom     string   `yaml:"currency_from"`
	Currency         string   `yaml:"currency"` // where no argument gives one
	CounterpartyFrom string   `yaml:"counterparty_from"`
	Known            []string `yaml:"known"`
}

var (
	serverName   = lazy.Regexp(`^[a-z][a-z0-9-]{0,15}$`)
	variableName = lazy.Regexp(`^[A-Za-z_]\w*$`)
	currencyCode = lazy.Regexp(`^[A-Z]{3}$`)
	mcpToolName  = lazy.Regexp(`^[\w.-]{1,46}$`)
)

// IsToolName reports whether a tool's name is one that a model can be told.
func IsToolName(name string) bool { return mcpToolName().MatchString(name) }

// ActionType is that of calls to one of the server's tools.
func (s MCPServer) ActionType(tool string) string { return "mcp." + s.Name + "." + tool }

// Tool returns what the owner says of a tool. Like the policy, it ignores letter case.
func (s MCPServer) Tool(name string) (_ MCPTool, listed bool) {
	if i := slices.IndexFunc(s.Tools, func(t MCPTool) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
		return s.Tools[i], true
	}
	return MCPTool{}, false
}

func (m *Money) countsAs() string {
	switch {
	case m == nil:
		return ""
	case m.Kind == MoneyPurchase:
		return "purchase"
	}
	return "send_money"
}

func (s *MCPServer) secretFiles() []*string {
	files := []*string{&s.TokenFile}
	for i := range s.Env {
		files = append(files, &s.Env[i].File)
	}
	return files
}

func (s *MCPServer) tidy() {
	s.Name, s.Privacy, s.URL = keyword(s.Name), keyword(s.Privacy), strings.TrimSpace(s.URL)
	s.Command = append([]string(nil), s.Command...)
	s.Env = tidied(s.Env, func(v *Variable) { trim(&v.Name) })
	s.Accept = tidied(s.Accept, func(fingerprint *string) { *fingerprint = keyword(*fingerprint) })
	s.Tools = tidied(s.Tools, (*MCPTool).tidy)
}

func (t *MCPTool) tidy() {
	t.Rating.tidy()
	t.Name, t.Description = strings.TrimSpace(t.Name), words(t.Description)
	if t.Money != nil {
		m := *t.Money
		m.Kind, m.Currency, m.Known = cmp.Or(keyword(m.Kind), MoneyTransfer), strings.ToUpper(words(m.Currency)), tidied(m.Known, trim)
		t.Money = &m
	}
}

func (s MCPServer) check(key string, earlier []MCPServer) *problem {
	_, taken := Tools{MCP: earlier}.server(s.Name)
	switch {
	case !serverName().MatchString(s.Name):
		return &problem{key + ".name", "must be up to 16 letters, digits and hyphens, starting with a letter"}
	case taken:
		return &problem{key + ".name", "is that of an earlier server"}
	case (len(s.Command) == 0) == (s.URL == ""):
		return &problem{key + ".name", "needs either a command, such as [my-server, --stdio], or a url"}
	case s.URL == "" && s.TokenFile != "":
		return &problem{key + ".token_file", "needs a url; give a command its secrets in env"}
	case s.URL != "" && len(s.Env) > 0:
		return &problem{key + ".env", "needs a command; give a url its secret in token_file"}
	}
	for i, v := range s.Env {
		if !variableName().MatchString(v.Name) || v.Value != "" && v.File != "" {
			return &problem{fmt.Sprintf("%s.env[%d].name", key, i), "must name a variable, which has a value or a file but not both"}
		}
	}
	for i, tool := range s.Tools {
		if p := tool.check(fmt.Sprintf("%s.tools[%d]", key, i), s.Tools[:i]); p != nil {
			return p
		}
	}
	if p := checkAddress(key+".url", s.URL); p != nil {
		return p
	}
	if _, err := localnet.CheckURL(s.URL); err != nil && s.Unencrypted() {
		return &problem{key + ".url", "must start with https, since it is outside the house"}
	}
	return checkTag(key+".privacy", s.Privacy)
}

// Unencrypted reports whether the server is reached by plain HTTP, which only one in the house may be.
func (s MCPServer) Unencrypted() bool { return strings.HasPrefix(strings.ToLower(s.URL), "http:") }

func (t MCPTool) check(key string, earlier []MCPTool) *problem {
	_, taken := MCPServer{Tools: earlier}.Tool(t.Name)
	switch m := t.Money; {
	case !IsToolName(t.Name):
		return &problem{key + ".name", "must be the server's name for the tool, of up to 46 letters, digits, dots, hyphens and underscores"}
	case taken:
		return &problem{key + ".name", "is that of an earlier tool"}
	case m == nil:
	case t.Lookup || t.Local:
		return &problem{key + ".money", "cannot be on a tool that is marked lookup or local"}
	case m.AmountFrom == "":
		return &problem{key + ".money", "needs amount_from, the argument that holds the amount"}
	case m.Currency != "" && !currencyCode().MatchString(m.Currency):
		return &problem{key + ".money.currency", "must be a code of three letters, such as USD; for an argument, use currency_from"}
	default:
		return cmp.Or(oneOf(key+".money.kind", m.Kind, MoneyTransfer, MoneyPurchase), t.Rating.check(key))
	}
	return t.Rating.check(key)
}

// describe words all that the owner allows in signing for a server, but for values that may be secret.
func (s MCPServer) describe() string {
	var b strings.Builder
	note := func(holds bool, format string, args ...any) {
		if holds {
			fmt.Fprintf(&b, format, args...)
		}
	}
	note(true, "Use the MCP server %s", s.Name)
	note(s.URL != "", " at %s", Redacted(s.URL))
	note(s.URL == "", ", running %q", s.Command)
	note(s.TokenFile != "", ", with the token in %s", s.TokenFile)
	for _, v := range s.Env {
		note(true, ", setting %s", v.Name)
		note(v.File != "", " from %s", v.File)
	}
	note(s.Privacy != "", ", tagged %s", s.Privacy)
	note(s.Only, ", for the listed tools only")
	note(len(s.Accept) > 0, ", accepting the changed tools %s", strings.Join(s.Accept, " "))
	for _, t := range s.Tools {
		note(true, " (%s%s", t.Name, t.terms())
		note(t.Tier == "", ", unrated")
		note(t.Lookup, ", a look-up")
		note(t.Local, ", local")
		note(t.Description != "", ", described as %q", t.Description)
		if m := t.Money; m != nil {
			note(true, ", a %s of its %s", m.Kind, m.AmountFrom)
			note(m.Cents, " in cents")
			note(m.Currency+m.CurrencyFrom != "", " in %s", words(m.CurrencyFrom+" "+m.Currency))
			note(m.CounterpartyFrom != "", " to its %s, knowing %q", m.CounterpartyFrom, m.Known)
		}
		note(true, ")")
	}
	return b.String()
}
