package store

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/approval/storetest"
)

func TestApprovalsKeepTheStoreContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) (a, b approval.Store) {
		s, h := fresh(t)
		return must(s.Approvals(t.Context())), must(open(t, h).Approvals(t.Context()))
	})
}

func TestApprovalsShowNoNames(t *testing.T) {
	s, h := fresh(t)
	guard := must(approval.New(approval.Config{Store: must(s.Approvals(t.Context()))}))
	must(guard.RegisterKey(t.Context(), "Wilhelmina", &must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)).PublicKey))
	request := must(guard.Start(t.Context(), noon, approval.Ask{
		Action: approval.Action{Type: "send_money", Amount: new(decimal.NewFromInt(50)), Currency: "USD", Counterparty: "Bartholomew"},
		Asker:  approval.Asker{User: "Wilhelmina", Role: RoleOwner},
	}))
	if keys := must(guard.Keys(t.Context(), "Wilhelmina")); request.State != approval.Waiting || len(keys) != 1 || keys[0].User != "Wilhelmina" {
		t.Fatalf("%+v, %+v", request, keys)
	}
	if disk := everythingIn(t, h.DataDir); bytes.Contains(disk, []byte("Wilhelmina")) || bytes.Contains(disk, []byte("Bartholomew")) {
		t.Error("a name is readable")
	}
}
