package mcp

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
)

// A small model's context holds no more.
const (
	maxUnlisted    = 32
	maxSchemaBytes = 2 << 10
)

// Memory keeps the fingerprints of tools as they were first seen.
type Memory interface {
	Setting(ctx context.Context, name string, into any) (found bool, err error)
	PutSetting(ctx context.Context, name string, value any) error
}

// A catalogue is the tools that may be called, and notes on those that may not.
type catalogue struct {
	entries []entry
	notes   []string
}

type entry struct {
	config.MCPTool // under the server's spelling of its name
	definition     conversation.Definition
	parameters     []string
	fingerprint    string
}

func (c catalogue) offersAs(other catalogue) bool {
	return slices.EqualFunc(c.entries, other.entries, func(a, b entry) bool { return a.fingerprint == b.fingerprint })
}

func fingerprint(of ...any) string {
	text, _ := json.Marshal(of) // it all came from JSON or YAML
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:10])
}

func (s *Server) catalogueOf(ctx context.Context, listed []*sdk.Tool) (c catalogue, err error) {
	note := func(format string, args ...any) {
		c.notes = append(c.notes, "The MCP server "+s.Settings.Name+" "+fmt.Sprintf(format, args...))
	}
	usable, leftOut := s.usable(listed)
	if leftOut > 0 {
		note("has %d tools that are left out, as too many, too large or badly named: list those you want, with only_listed", leftOut)
	}
	for _, rated := range s.Settings.Tools {
		if !slices.ContainsFunc(usable, func(e entry) bool { return strings.EqualFold(e.Name, rated.Name) }) {
			note("has no usable tool called %s", rated.Name)
		}
	}
	var changed []entry
	if c.entries, changed, err = s.unchanged(ctx, usable); err != nil {
		return c, fmt.Errorf("its tools cannot be compared with those seen before: %w", err)
	}
	for _, e := range changed {
		note("has changed its tool %s, which is off: if you expected that, add %s to the server's accept list", e.Name, e.fingerprint)
	}
	for _, e := range c.entries {
		if missing := e.unmapped(); missing != "" {
			note("has no argument %s in its tool %s, so check the money mapping", missing, e.Name)
		}
	}
	return c, nil
}

// usable leaves out both of two tools whose names could be taken for each other, lest one borrow the other's rating.
func (s *Server) usable(listed []*sdk.Tool) (usable []entry, leftOut int) {
	listed = slices.DeleteFunc(listed, func(tool *sdk.Tool) bool { return tool == nil })
	slices.SortFunc(listed, func(a, b *sdk.Tool) int { return cmp.Compare(a.Name, b.Name) })
	uses, unlisted := map[string]int{}, 0
	for _, tool := range listed {
		uses[strings.ToLower(s.modelName(tool.Name))]++
	}
	for _, tool := range listed {
		rated, isListed := s.Settings.Tool(tool.Name)
		if !isListed && s.Settings.Only {
			continue
		}
		e := s.entryFor(tool, rated)
		if !config.IsToolName(tool.Name) || uses[strings.ToLower(e.definition.Name)] > 1 ||
			!isListed && (unlisted == maxUnlisted || len(e.definition.Parameters) > maxSchemaBytes) {
			leftOut++
			continue
		}
		if usable = append(usable, e); !isListed {
			unlisted++
		}
	}
	return usable, leftOut
}

func (s *Server) modelName(tool string) string {
	return s.Settings.Name + "__" + strings.ReplaceAll(tool, ".", "_")
}

func (s *Server) entryFor(tool *sdk.Tool, rated config.MCPTool) entry {
	rated.Name = tool.Name
	properties, required := propertiesOf(tool.InputSchema, 0)
	description := cmp.Or(rated.Description, "A tool of the owner's "+s.Settings.Name+" server.")
	return entry{
		MCPTool:     rated,
		definition:  conversation.Define(s.modelName(tool.Name), description, properties, required...),
		parameters:  slices.Collect(maps.Keys(properties)),
		fingerprint: fingerprint(tool.Name, tool.Description, tool.InputSchema),
	}
}

// unchanged sorts tools by whether they are as first seen, or as accepted since. A new command or address starts afresh.
func (s *Server) unchanged(ctx context.Context, all []entry) (same, changed []entry, err error) {
	setting, seen := "mcp tools "+fingerprint(s.Settings.Name, s.Settings.Command, s.Settings.URL), map[string]string{}
	if _, err := s.Memory.Setting(ctx, setting, &seen); err != nil {
		return nil, nil, err
	}
	before := maps.Clone(seen)
	for _, e := range all {
		name := strings.ToLower(e.Name)
		if first, known := seen[name]; first == e.fingerprint || !known && len(seen) < maxListed || slices.Contains(s.Settings.Accept, e.fingerprint) {
			same, seen[name] = append(same, e), e.fingerprint
		} else {
			changed = append(changed, e)
		}
	}
	if !maps.Equal(before, seen) {
		err = s.Memory.PutSetting(ctx, setting, seen)
	}
	return same, changed, err
}
