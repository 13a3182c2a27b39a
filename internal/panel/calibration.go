package panel

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

type trials struct {
	Own       [][]byte `json:"own" minItems:"1" maxItems:"16"`
	Strangers [][]byte `json:"strangers" minItems:"1" maxItems:"16"`
}

type calibration struct {
	Lengths []comparison `json:"lengths"`
	Changes bool         `json:"changes"`
	Enough  int          `json:"enough_strangers"`
}

type comparison struct {
	Seconds   float64        `json:"seconds"`
	Own       int            `json:"own_trials"`
	Strangers int            `json:"stranger_trials"`
	Current   enrol.Errors   `json:"current"`
	Proposed  enrol.Errors   `json:"proposed"`
	Curve     []enrol.Errors `json:"curve"`
}

// The cuts hold for the whole household, so they are the owners' to measure and change.
func (p *panel) calibrationRoutes() {
	server.Route(p.api, server.Owner, http.MethodPost, "/v1/members/{name}/calibration", "Measure both error rates", p.measure)
	changeRoute(p, server.Owner, http.MethodPut, "/v1/members/{name}/calibration", "Put the proposed cuts in force", p.saveCuts)
	changeRoute(p, server.Owner, http.MethodDelete, "/v1/calibration", "Go back to the shipped cuts", p.resetCuts)
}

func (p *panel) calibrate(ctx context.Context, in *bodyByName[trials]) (_ enrol.Calibration, name string, err error) {
	m, err := p.member(ctx, in.Name)
	if err != nil {
		return nil, "", err
	} else if len(m.Voice) == 0 {
		return nil, "", invalid(errors.New("enrol their voice first"))
	}
	hearing, err := p.ear()
	if err != nil {
		return nil, "", err
	}
	own, err := decodeAll("own recording", in.Body.Own, decodeTake)
	if err != nil {
		return nil, "", err
	}
	strangers, err := decodeAll("stranger recording", in.Body.Strangers, decodeTake)
	if err != nil {
		return nil, "", err
	}
	voices, _, err := enrol.Galleries(ctx, p.house.Store())
	if err != nil {
		return nil, "", err
	}
	c, err := enrol.Calibrate(ctx, hearing, voices.Members[m.Name], voices.Cuts, own, strangers)
	return c, m.Name, invalid(err)
}

func (p *panel) measure(ctx context.Context, in *bodyByName[trials]) (calibration, error) {
	c, _, err := p.calibrate(ctx, in)
	out := calibration{Changes: c.Changes(), Enough: enrol.EnoughStrangerTrials}
	for _, at := range c {
		out.Lengths = append(out.Lengths, comparison{at.Speech.Seconds(), at.Own, at.Strangers, at.Current, at.Proposed, at.Curve})
	}
	return out, err
}

// saveCuts measures again, so that no cut is taken on the page's word.
func (p *panel) saveCuts(ctx context.Context, in *bodyByName[trials]) error {
	c, name, err := p.calibrate(ctx, in)
	if err == nil && c.Loosens() {
		err = server.RequireSignature(ctx, "Accept voices more easily, as calibrated on "+name)
	}
	if err != nil {
		return err
	}
	err = p.apply(ctx, func(ctx context.Context, s *store.Store) error { return c.Save(ctx, s, time.Now(), name) })
	if errors.Is(err, enrol.ErrLocksOut) {
		return invalid(err)
	}
	return err
}

func (p *panel) resetCuts(ctx context.Context, _ *server.Nothing) error {
	voices, _, err := enrol.Galleries(ctx, p.house.Store())
	if err == nil && slices.ContainsFunc(ear.ShippedCuts(), func(shipped ear.LengthCut) bool {
		return enrol.Looser(shipped.Cuts, voices.Cuts.At(shipped.Speech))
	}) {
		err = server.RequireSignature(ctx, "Go back to the shipped cuts, which accept voices more easily")
	}
	if err != nil {
		return err
	}
	return p.apply(ctx, func(ctx context.Context, s *store.Store) error {
		return enrol.ResetCuts(ctx, s, time.Now(), server.CallerOf(ctx).Member)
	})
}
