package approval_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/testkit"
)

// rateWithSaysafe reads actions as JSON lines, and prints its packaged policy and the tiers it gives.
const rateWithSaysafe = `
import json, sys
from importlib.resources import files
from saysafe.approvals.actions import Action
from saysafe.approvals.policy import assess
tiers = [assess(Action(type=a["type"], amount=a.get("amount"), counterparty=a["counterparty"], source=a["source"],
                       is_new_counterparty=not a.get("known_counterparty"))).tier for a in map(json.loads, sys.stdin)]
print(json.dumps({"Policy": (files("saysafe") / "data/policy.yaml").read_text(), "Tiers": tiers}))
`

func TestSaysafesPolicyMeansTheSame(t *testing.T) {
	python := testkit.PeersPython(t)
	random := rand.New(rand.NewPCG(1, 2))
	types := strings.Fields("send_money order_food book_appointment cancel_subscription send_email set_reminder unlock_door")
	actions := make([]approval.Action, 10_000)
	var input bytes.Buffer
	for i := range actions {
		a := pay(types[random.IntN(len(types))], "0")
		a.Source, a.KnownCounterparty = approval.Source(random.IntN(3)), random.IntN(2) == 0
		cents := []int64{random.Int64N(30_000), 7499 + random.Int64N(3), 19_999 + random.Int64N(3)}
		if a.Amount = nil; i%4 < len(cents) {
			a.Amount = new(decimal.New(cents[i%4], -2))
		}
		actions[i] = a
		input.Write(append(must(json.Marshal(a)), '\n'))
	}
	command := exec.Command(python, "-c", rateWithSaysafe)
	command.Stdin, command.Stderr = &input, t.Output()
	var peer struct {
		Policy string
		Tiers  []approval.Tier
	}
	if err := json.Unmarshal(must(command.Output()), &peer); err != nil || len(peer.Tiers) != len(actions) {
		t.Fatal(err, len(peer.Tiers))
	}
	cases := tierCases{}
	for i, tier := range peer.Tiers {
		cases[tier] = append(cases[tier], actions[i])
	}
	cases.check(t, parse(peer.Policy), ada)
}
