package server

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/privacy"
)

// An Audience is whoever would hear.
type Audience struct {
	Room           privacy.Room `json:"room,omitempty" enum:"alone,unknown,others" doc:"who else can hear; by default unknown"`
	Headphones     bool         `json:"headphones,omitempty" doc:"only the addressee hears"`
	Discreet       bool         `json:"discreet,omitempty" doc:"treat the room as occupied by strangers"`
	SharesPersonal bool         `json:"shares_personal,omitempty" doc:"the others may hear what is merely personal"`
}

// Sources tag the tools that a text draws on.
type Sources struct {
	Sources []privacy.Source `json:"sources,omitempty" maxItems:"64" enum:"otp,bank,health,email,calendar,matter" doc:"the tools drawn on; each sets a lowest level"`
}

// A Reply is a whole text to check.
type Reply struct {
	Text string `json:"text" doc:"up to 1 MiB"`
	Audience
	Sources
}

// A Piece is the next part of a streamed reply.
type Piece struct {
	Text string `json:"text,omitempty"`
	End  bool   `json:"end,omitempty" doc:"this is the last piece"`
	Audience
}

// A Verdict is what holds for a whole reply.
type Verdict struct {
	SendToPhone *string            `json:"send_to_phone" doc:"the whole reply, if any of it was withheld; the client delivers it"`
	Undelivered string             `json:"undelivered" doc:"what to say instead if that delivery fails"`
	Level       privacy.Level      `json:"level" enum:"public,personal,sensitive,secret"`
	Categories  []privacy.Category `json:"categories" nullable:"false"`
}

// A Decision is the answer to a Reply.
type Decision struct {
	Say string `json:"say" doc:"what may be spoken"`
	Verdict
}

// Released is the answer to a Piece. The last one has the verdict.
type Released struct {
	Say string `json:"say" doc:"what may be spoken now, after all that was released before"`
	*Verdict
}

// TransformSchema implements huma.SchemaTransformer.
func (Released) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	s.Required = []string{"say"}
	return s
}

// A Stream is a reply under way.
type Stream struct {
	ID string `json:"id"`
}

// Text is what somebody said.
type Text struct {
	Text string `json:"text"`
}

// Classified is what an answer amounts to.
type Classified struct {
	Answer approval.Answer `json:"answer" enum:"yes,no,unclear"`
}

func verdictOf(d privacy.Decision) Verdict {
	v := Verdict{Undelivered: d.Undelivered, Level: d.Level, Categories: append([]privacy.Category{}, d.Categories...)}
	if d.SendToPhone != "" {
		v.SendToPhone = &d.SendToPhone
	}
	return v
}

func (s *Server) replyRoutes() {
	const scope = clients.ScopeCheck
	clientRoute(s, scope, http.MethodPost, "/v1/check", "Check a reply",
		func(_ context.Context, c *clients.Client, in *body[Reply]) (Decision, error) {
			d, err := c.Privacy.Check(in.Body.Text, privacy.Audience(in.Body.Audience), in.Body.Sources.Sources...)
			return Decision{d.Say, verdictOf(d)}, err
		})
	clientRoute(s, scope, http.MethodPost, "/v1/streams", "Start checking a reply in pieces",
		func(_ context.Context, c *clients.Client, in *body[*Sources]) (Stream, error) {
			id, err := c.OpenStream(cmp.Or(in.Body, &Sources{}).Sources...)
			return Stream{id}, err
		})
	clientRoute(s, scope, http.MethodPost, "/v1/streams/{id}", "Add a piece",
		func(_ context.Context, c *clients.Client, in *bodyByID[Piece]) (Released, error) {
			d, err := c.WriteStream(in.ID, in.Body.Text, privacy.Audience(in.Body.Audience), in.Body.End)
			if !in.Body.End {
				return Released{Say: d.Say}, err
			}
			return Released{d.Say, new(verdictOf(d))}, err
		})
	clientRoute(s, scope, http.MethodDelete, "/v1/streams/{id}", "Drop a stream",
		func(_ context.Context, c *clients.Client, in *byID) (Done, error) { return Done{}, c.DropStream(in.ID) })
	route(s, withScope(scope), http.MethodPost, "/v1/answer", "Read an answer as yes, no or unclear",
		func(_ context.Context, in *body[Text]) (Classified, error) {
			return Classified{approval.ClassifyAnswer(in.Body.Text)}, nil
		})
}
