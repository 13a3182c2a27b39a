package app

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/files"
	"github.com/sotto/sotto/internal/tools/mcp"
	"github.com/sotto/sotto/internal/tools/web"
)

// ownerToolsPart brings what config.yaml turns on under tools.
type ownerToolsPart struct {
	web http.RoundTripper

	mu        sync.Mutex
	assistant *Assistant // nil until it has started
	folders   []string
	servers   []*mcp.Server
	closing   sync.WaitGroup
}

func newOwnerTools() *ownerToolsPart { return &ownerToolsPart{} }

// ServeWeb has searches and pages answered by a stand-in for the internet. Call it before Start.
func (w World) ServeWeb(standIn http.RoundTripper) {
	each(w, func(p *ownerToolsPart) { p.web = standIn })
}

func (a *Assistant) owners(ctx context.Context) (owners tools.Owners, err error) {
	members, err := a.Store.Members(ctx)
	for _, m := range members {
		if m.Role == store.RoleOwner {
			owners = append(owners, m.Name)
		}
	}
	return owners, err
}

func (p *ownerToolsPart) Join(ctx context.Context, a *Assistant) (all []tools.Tool, err error) {
	owners, err := a.owners(ctx)
	if err != nil {
		return nil, err
	}
	settings := a.Config.Tools
	if len(settings.Files.Folders) > 0 {
		h, err := home.Find()
		if err != nil {
			return nil, err
		}
		own := append(a.Config.SecretFiles(), filepath.Dir(h.ConfigFile), h.ConfigFile, h.KeyFile, h.DataDir)
		all = append(all, files.Search{Settings: settings.Files, Owners: owners, Forbidden: own})
	}
	if settings.WebSearch.URL != "" {
		all = append(all, web.Search{Settings: settings.WebSearch, Owners: owners, Via: p.web})
	}
	if settings.WebRead.Enabled {
		all = append(all, web.Reader{Settings: settings.WebRead, Owners: owners, Via: p.web})
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.assistant, p.folders = nil, settings.Files.Folders
	p.keepOnly(settings.MCP, a.Store)
	for _, server := range p.servers {
		all = append(all, mcp.Tool{Server: server, Owners: owners})
	}
	return all, nil
}

// keepOnly leaves alone the servers whose settings are the same, so a browser keeps its pages. The caller holds mu.
func (p *ownerToolsPart) keepOnly(wanted []config.MCPServer, memory mcp.Memory) {
	before := p.servers
	p.servers = nil
	for _, settings := range wanted {
		if i := slices.IndexFunc(before, func(s *mcp.Server) bool { return reflect.DeepEqual(s.Settings, settings) && s.Memory == memory }); i >= 0 {
			p.servers = append(p.servers, before[i])
			before = slices.Delete(before, i, i+1)
		} else {
			p.servers = append(p.servers, mcp.Start(mcp.Options{Settings: settings, Memory: memory, Changed: p.relearn}))
		}
	}
	for _, server := range before {
		p.closing.Go(server.Close)
	}
}

// Started catches up with the servers that answered while the rooms were being built.
func (p *ownerToolsPart) Started(a *Assistant) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.assistant = a; len(p.servers) > 0 {
		a.Relearn()
	}
}

func (p *ownerToolsPart) relearn() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.assistant != nil {
		p.assistant.Relearn()
	}
}

func (p *ownerToolsPart) Off() (lines []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, folder := range p.folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			lines = append(lines, fmt.Sprintf("File search leaves out %s, which is not a folder that can be opened", folder))
		}
	}
	for _, server := range p.servers {
		lines = append(lines, server.Off()...)
	}
	return lines
}

func (p *ownerToolsPart) Close() {
	p.mu.Lock()
	p.assistant = nil
	p.keepOnly(nil, nil)
	p.mu.Unlock()
	p.closing.Wait()
}
