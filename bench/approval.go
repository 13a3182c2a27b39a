package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

const (
	approvalsPerRound  = 2000
	printSaysafePolicy = `from importlib.resources import files; print((files("saysafe") / "data/policy.yaml").read_text())`
)

// A payment is an action that both sides can state.
type payment struct {
	Type         string `json:"type"`
	Counterparty string `json:"counterparty"`
	Amount       int64  `json:"amount"`
}

func benchApproval(results *table) error {
	file, err := python(nil, "-c", printSaysafePolicy)
	if err != nil {
		return err
	}
	policy, err := approval.ParsePolicy(file)
	if err != nil {
		return err
	}
	for _, c := range []struct {
		name string
		payment
	}{
		{"An approval by a yes, start to verify", payment{"order_food", "Corner Deli", 18}},
		{"An approval by a one-time word, start to verify", payment{"send_money", "Sam", 50}},
	} {
		payments := slices.Repeat([]payment{c.payment}, approvalsPerRound)
		ours := func() ([]time.Duration, error) {
			guard, err := approval.New(approval.Config{Store: approval.NewMemoryStore(), Policy: policy})
			if err != nil {
				return nil, err
			}
			return inGo(payments, func(p payment) error { return approve(guard, p) })()
		}
		times, err := medians(ours, inPython(payments, "saysafe_approval"))
		if err != nil {
			return err
		}
		results.beside(c.name, "saysafe", times[0], times[1], 3)
	}
	return nil
}

func approve(guard *approval.Guard, p payment) error {
	ctx, voice := context.Background(), presence.Stamp{Member: "ada", Score: 0.9, Band: presence.Accept, Speech: time.Second}
	action := approval.Action{
		Type: p.Type, Amount: new(decimal.NewFromInt(p.Amount)), Currency: "USD",
		Counterparty: p.Counterparty, KnownCounterparty: true, Source: approval.UserVoice,
	}
	r, err := guard.Start(ctx, time.Now(), approval.Ask{
		Action: action, Asker: approval.Asker{User: "ada", Role: approval.RoleOwner}, Audience: privacy.Audience{Room: privacy.Alone},
	})
	if err != nil {
		return err
	}
	if _, err := guard.ReadBackEnded(ctx, time.Now(), r.ID); err != nil {
		return err
	}
	r, err = guard.Answer(ctx, time.Now(), r.ID, approval.Spoken{Text: cmp.Or(r.Challenge, "yes"), Voice: voice, Began: time.Now()})
	if err != nil {
		return err
	}
	if r.State != approval.Approved {
		return fmt.Errorf("not approved: %s", r.Cause)
	}
	return guard.Verify(ctx, time.Now(), r.Permit, action)
}
