package app

import (
	"context"
	"net/http"

	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/web"
)

// ownerToolsPart brings what config.yaml turns on under tools.
type ownerToolsPart struct {
	web http.RoundTripper
}

func newOwnerTools() *ownerToolsPart { return &ownerToolsPart{} }

// ServeWeb has searches and pages answered by a stand-in for the internet. Call it before Start.
func (w World) ServeWeb(standIn http.RoundTripper) {
	each(w, func(p *ownerToolsPart) { p.web = standIn })
}

func (p *ownerToolsPart) Join(ctx context.Context, a *Assistant) (all []tools.Tool, err error) {
	members, err := a.Store.Members(ctx)
	if err != nil {
		return nil, err
	}
	var owners tools.Owners
	for _, m := range members {
		if m.Role == store.RoleOwner {
			owners = append(owners, m.Name)
		}
	}
	settings := a.Config.Tools
	if settings.WebSearch.URL != "" {
		all = append(all, web.Search{Settings: settings.WebSearch, Owners: owners, Via: p.web})
	}
	if settings.WebRead.Enabled {
		all = append(all, web.Reader{Settings: settings.WebRead, Owners: owners, Via: p.web})
	}
	return all, nil
}

func (*ownerToolsPart) Close() {}
