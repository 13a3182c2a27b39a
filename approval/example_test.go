package approval_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/presence"
)

func Example() {
	ctx := context.Background()
	guard, _ := approval.New(approval.Config{Store: approval.NewMemoryStore()})
	action := approval.Action{
		Type:    "cover.close_cover",
		Targets: []approval.Target{{ID: "cover.garage", Name: "garage door", Class: "garage"}},
		Source:  approval.UserVoice,
	}

	request, _ := guard.Start(ctx, time.Now(), approval.Ask{Action: action, Asker: approval.Asker{User: "ada", Role: "owner"}})
	fmt.Println(request.Say)
	request, _ = guard.ReadBackEnded(ctx, time.Now(), request.ID)

	voice := presence.Stamp{Member: "ada", Band: presence.Accept} // from the host's speaker recognition
	request, _ = guard.Answer(ctx, time.Now(), request.ID, approval.Spoken{Text: "Yes, please.", Voice: voice, Began: time.Now()})

	fmt.Println(guard.Verify(ctx, time.Now(), request.Permit, action))
	fmt.Println(guard.Verify(ctx, time.Now(), request.Permit, action))
	// Output:
	// Shall I close the garage door?
	// <nil>
	// replayed
}

func ExampleGuard_Tap() {
	ctx := context.Background()
	guard, _ := approval.New(approval.Config{Store: approval.NewMemoryStore()})
	phone, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	_, _ = guard.RegisterKey(ctx, "ada", &phone.PublicKey)

	request, _ := guard.Start(ctx, time.Now(), approval.Ask{
		Action: approval.Action{Type: "send_money", Amount: new(decimal.NewFromInt(50)), Currency: "USD", Counterparty: "Sam"},
		Asker:  approval.Asker{User: "ada", Role: "owner"},
	})
	fmt.Printf("%s: %s\n", request.Reason, request.Action.Describe())

	signature, _ := approval.Sign(phone, request.Message())
	request, _ = guard.Tap(ctx, time.Now(), request.ID, signature)
	fmt.Println(request.State)
	// Output:
	// First payment to Sam: send $50 to Sam
	// approved
}

func ExampleParsePolicy() {
	policy, _ := approval.ParsePolicy([]byte(`
overrides:
  - id: ben_unlocks
    when: {user: ben, type: lock.unlock}
    tier: voice_challenge
`))
	unlock := approval.Action{Type: "lock.unlock", Source: approval.UserVoice}
	for _, user := range []string{"ben", "cleo"} {
		fmt.Println(user, policy.Rate(unlock, approval.Asker{User: user, Role: "member"}, decimal.Zero).Tier)
	}
	// Output:
	// ben voice_challenge
	// cleo deny
}
