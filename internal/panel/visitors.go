package panel

import (
	"context"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

// A sighting is a visitor or an incident.
type sighting struct {
	Time     time.Time `json:"time,omitzero"`
	Room     string    `json:"room"`
	Picture  string    `json:"picture,omitempty"` // where to fetch it
	Refusals []refusal `json:"refusals,omitempty"`
	Damaged  bool      `json:"damaged,omitempty"`
}

type refusal struct {
	Explanation string `json:"explanation"`
	Asked       string `json:"asked,omitempty"`
}

var errNoPicture = notFound("there is no such picture")

func (p *panel) visitorRoutes() {
	server.Route(p.api, server.Owner, http.MethodGet, "/v1/visitors", "The visitors still kept", server.Private(privacy.Personal, p.visitors))
	server.Route(p.api, server.Owner, http.MethodGet, "/v1/incidents", "The incidents", server.Private(privacy.Personal, p.incidents))
	p.pictureRoute("/v1/visitors/{id}/picture", p.visitorPicture)
	p.pictureRoute("/v1/incidents/{name}/picture", p.incidentPicture)
}

func (p *panel) pictureRoute(path string, find func(*http.Request) ([]byte, error)) {
	p.api.Handle(server.Owner, "GET "+path, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		picture, err := find(r)
		if !server.MaySee(r.Context(), privacy.Personal) {
			err = server.ErrOverlooked
		}
		if err == nil && len(picture) == 0 {
			err = errNoPicture
		}
		if err != nil {
			p.api.Fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "image/jpeg")
		_, _ = w.Write(picture) // the page may have gone
	}))
}

func (p *panel) visitors(ctx context.Context, in *paged) (page[sighting], error) {
	return pageOf(in.Before, func(before int64, limit int) ([]store.Numbered[store.Visitor], error) {
		return p.house.Store().VisitorsBefore(ctx, before, limit)
	}, func(v store.Numbered[store.Visitor]) (int64, sighting) {
		seen := sighting{Time: v.Value.Time, Room: v.Value.Room}
		if len(v.Value.Snapshot) > 0 {
			seen.Picture = "/v1/visitors/" + strconv.FormatInt(v.ID, 10) + "/picture"
		}
		return v.ID, seen
	})
}

func (p *panel) visitorPicture(r *http.Request) ([]byte, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 63)
	if err != nil {
		return nil, errNoPicture
	}
	found, err := p.house.Store().VisitorsBefore(r.Context(), id+1, 1)
	if err != nil || len(found) == 0 || found[0].ID != id {
		return nil, err
	}
	return found[0].Value.Snapshot, nil
}

// incidents numbers the files from 1, oldest first.
func (p *panel) incidents(ctx context.Context, in *paged) (page[sighting], error) {
	files, err := p.house.Store().IncidentFiles()
	return pageOf(in.Before, func(before int64, limit int) (numbers []int64, _ error) {
		for n := min(before-1, int64(len(files))); n > 0 && len(numbers) < limit; n-- {
			numbers = append(numbers, n)
		}
		return numbers, err
	}, func(n int64) (int64, sighting) { return n, p.incident(ctx, files[n-1]) })
}

// incident shows a file that cannot be read as damaged, so that one hides no others.
func (p *panel) incident(ctx context.Context, file string) sighting {
	incident, err := p.house.Store().ReadIncident(file)
	seen := sighting{Time: incident.Time, Room: incident.Room, Damaged: err != nil}
	if len(incident.Snapshot) > 0 {
		seen.Picture = "/v1/incidents/" + url.PathEscape(filepath.Base(file)) + "/picture"
	}
	for _, r := range incident.Refusals {
		shown := refusal{Explanation: r.Entry().Explain(gate.Explain)}
		// The words are a transcript's: an owner reads their own and the guests'.
		if (r.Member == "" || store.SameName(r.Member, server.CallerOf(ctx).Member)) && server.MaySee(ctx, privacy.Secret) {
			shown.Asked = r.Asked
		}
		seen.Refusals = append(seen.Refusals, shown)
	}
	return seen
}

func (p *panel) incidentPicture(r *http.Request) ([]byte, error) {
	files, err := p.house.Store().IncidentFiles()
	i := slices.IndexFunc(files, func(file string) bool { return filepath.Base(file) == r.PathValue("name") })
	if i < 0 {
		return nil, err
	}
	incident, err := p.house.Store().ReadIncident(files[i])
	return incident.Snapshot, err
}
