package panel

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

const starterPolicy = `# Rules here are tried before the built-in ones. The first that matches decides.
# A tier is none, voice, voice_challenge, phone_tap or deny.
#
# overrides:
#   - id: careful_front_door
#     when: {type: lock.unlock, target: lock.front_door}
#     tier: phone_tap
`

type policyText struct {
	Text string `json:"text" maxLength:"262144"`
}

type policyFile struct {
	Text    string `json:"text" maxLength:"262144"`
	Version string `json:"version"`         // of the file that the text began as
	Waits   bool   `json:"waits,omitempty"` // it was edited on the machine, and is not in force
}

type policyCheck struct {
	Rules []string `json:"rules"`
	Fault *fault   `json:"fault,omitempty"`
}

type fault struct {
	Line    int    `json:"line"` // 0 for the text as a whole
	Message string `json:"message"`
}

type question struct {
	Text         string   `json:"text" maxLength:"262144"`
	Type         string   `json:"type"`
	Targets      []string `json:"targets,omitempty" maxItems:"100"`
	Class        string   `json:"class,omitempty"`
	Params       string   `json:"params,omitempty"`
	Amount       string   `json:"amount,omitempty" maxLength:"40"`
	Currency     string   `json:"currency,omitempty" default:"USD"`
	Counterparty string   `json:"counterparty,omitempty"`
	Known        bool     `json:"known,omitempty"`
	Spent        string   `json:"spent,omitempty" maxLength:"40" default:"0"`
	Source       string   `json:"source,omitempty" default:"user_voice"`
	User         string   `json:"user,omitempty"`
	Role         string   `json:"role" enum:"owner,member,child,guest"`
	Room         string   `json:"room,omitempty"`
}

type answer struct {
	Action string `json:"action"`
	Tier   string `json:"tier"`
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

func (p *panel) policyRoutes() {
	server.Route(p.api, server.Owner, http.MethodGet, "/v1/policy", "The policy file", server.Private(privacy.Personal, p.policyFile))
	server.Route(p.api, server.Owner, http.MethodPost, "/v1/policy/check", "Check a policy's text", checkPolicy)
	server.Route(p.api, server.Owner, http.MethodPost, "/v1/policy/explain", "Rate a made-up action by a policy's text", p.explainPolicy)
	changeRoute(p, server.Owner, http.MethodPut, "/v1/policy", "Replace the policy", p.savePolicy)
}

func (p *panel) policyFile(ctx context.Context, _ *server.Nothing) (policyFile, error) {
	_, waits, err := identity.SignedPolicy(ctx, p.house.Store(), p.house.Home().PolicyFile)
	if err != nil {
		return policyFile{}, err
	}
	data, err := os.ReadFile(p.house.Home().PolicyFile)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = []byte(starterPolicy), nil
	}
	return policyFile{config.PlainText(data), fmt.Sprintf("%x", sha256.Sum256(data)), waits}, err
}

func checkPolicy(_ context.Context, in *server.Body[policyText]) (policyCheck, error) {
	policy, err := approval.ParsePolicy([]byte(in.Body.Text))
	if located, ok := errors.AsType[*approval.PolicyError](err); ok {
		return policyCheck{Fault: &fault{located.Line, located.Message}}, nil
	} else if err != nil {
		return policyCheck{Fault: &fault{Message: err.Error()}}, nil
	}
	return policyCheck{Rules: append([]string{}, policy.Rules()...)}, nil
}

func (p *panel) explainPolicy(_ context.Context, in *server.Body[question]) (answer, error) {
	q := in.Body
	policy, err := approval.ParsePolicy([]byte(q.Text))
	if err != nil {
		return answer{}, invalid(err)
	}
	trial := config.Trial{
		Type: q.Type, Targets: q.Targets, Class: q.Class, Params: q.Params, Currency: q.Currency, Counterparty: q.Counterparty, Known: q.Known,
	}
	spent, err := decimal.NewFromString(q.Spent)
	if err == nil && q.Amount != "" {
		trial.Amount = new(decimal.Decimal)
		*trial.Amount, err = decimal.NewFromString(q.Amount)
	}
	if err != nil {
		return answer{}, invalid(errors.New("write an amount as a plain number, such as 12.50"))
	}
	if err := trial.Source.UnmarshalText([]byte(q.Source)); err != nil {
		return answer{}, invalid(err)
	}
	action, err := trial.Action(nil)
	if err != nil {
		return answer{}, invalid(err)
	}
	rating := p.house.Settings().Tools.Over(policy).Rate(action, approval.Asker{User: q.User, Role: q.Role, Room: q.Room}, spent)
	return answer{action.Describe(), rating.Tier.String(), rating.Rule, rating.Reason}, nil
}

// savePolicy signs every policy, since no check could show that one is only tighter than another.
func (p *panel) savePolicy(ctx context.Context, in *server.Body[policyFile]) error {
	text := []byte(in.Body.Text)
	if _, err := approval.ParsePolicy(text); err != nil {
		return invalid(err)
	}
	if current, err := p.policyFile(ctx, nil); err != nil {
		return err
	} else if current.Version != in.Body.Version {
		return server.Refuse(http.StatusConflict, "changed", "the policy was changed since you opened it: copy your text, and reload")
	}
	if err := server.RequireSignature(ctx, "Put this policy in force"); err != nil {
		return err
	}
	return p.apply(ctx, func(ctx context.Context, s *store.Store) error {
		if err := config.WriteFile(p.house.Home().PolicyFile, text); err != nil {
			return err
		}
		return identity.SignPolicy(ctx, s, text)
	})
}
