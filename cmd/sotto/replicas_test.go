package main

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/testkit/pgtest"
)

const (
	racingCallers = 64
	// Under this policy, a user's first eight purchases get a permit at once, and the rest are denied.
	racedPurchase  = `{"type": "purchase", "amount": "25", "currency": "USD", "source": "user_voice"}`
	purchasesInDay = 8
	racedPolicy    = `
rules:
  - {id: over, when: {total_over: 200}, tier: deny, reason: Over the limit}
  - {id: within, when: {type: purchase}, tier: none, reason: Within the limit}
`
)

// A replica is one `sotto serve --guard-only`, in a home of its own.
type replica struct {
	*household
	token, address string
	process        *exec.Cmd
	client         *http.Client
	wins           atomic.Int32
}

func newReplica(t *testing.T, databaseURL, secret string) *replica {
	r := &replica{household: newHousehold(t, "")}
	urlFile, secretFile := filepath.Join(r.dir, "postgres-url"), filepath.Join(r.dir, "secret")
	for path, content := range map[string]string{
		urlFile: databaseURL, secretFile: secret,
		filepath.Join(r.dir, "policy.yaml"): racedPolicy,
		filepath.Join(r.dir, "config.yaml"): fmt.Sprintf("listen: 127.0.0.1:0\nguard: {postgres_url_file: %q, secret_file: %q}", urlFile, secretFile),
	} {
		check(t, os.WriteFile(path, []byte(content), 0o600))
	}
	out, err := r.command("--json", "token", "create", "shop").Output()
	check(t, err)
	var created struct{ Token string }
	check(t, json.Unmarshal(out, &created))
	r.token = created.Token
	r.client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: racingCallers}}
	t.Cleanup(r.kill)
	r.start()
	return r
}

func (r *replica) start() {
	cmd := r.command("--json", "serve", "--guard-only")
	out, err := cmd.StdoutPipe()
	check(r.t, err)
	cmd.Stderr = r.t.Output()
	check(r.t, cmd.Start())
	r.process = cmd
	events := json.NewDecoder(out)
	var event struct{ Event, Address string }
	for event.Event != "ready" {
		check(r.t, events.Decode(&event))
	}
	r.address = event.Address
	go func() {
		for events.Decode(new(any)) == nil {
			continue
		}
	}()
}

func (r *replica) kill() {
	if r.process != nil {
		_ = r.process.Process.Kill()
		_ = r.process.Wait()
		r.process = nil
	}
}

// A guardAnswer holds what the race reads of a request or of a refusal.
type guardAnswer struct {
	status             int
	Permit, Tier, Code string
}

func (r *replica) post(path string, body fields) (a guardAnswer, err error) {
	body["action"] = json.RawMessage(racedPurchase)
	encoded, err := json.Marshal(body)
	if err != nil {
		return a, err
	}
	request, err := http.NewRequest(http.MethodPost, "http://"+r.address+path, bytes.NewReader(encoded))
	if err != nil {
		return a, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + r.token}, "Content-Type": {"application/json"}}
	response, err := r.client.Do(request)
	if err != nil {
		return a, err
	}
	defer response.Body.Close()
	a.status = response.StatusCode
	return a, json.NewDecoder(response.Body).Decode(&a)
}

// A replicaRace sets all callers going at once. After its second win it kills the victim, if it has one.
type replicaRace struct {
	t        *testing.T
	replicas [2]*replica
	victim   *replica

	mu          sync.Mutex
	won         []string // a permit for each win
	refused     int
	interrupted atomic.Int32 // calls that the victim took and never answered
	killed      atomic.Bool
	busy        [2]atomic.Int32
	overlapped  atomic.Bool
}

// post sends a caller's request to its own replica and, if that has died, again to the other.
func (r *replicaRace) post(caller int, path string, body fields) (guardAnswer, *replica) {
	side := caller % 2
	if r.killed.Load() && r.replicas[side] == r.victim {
		side = 1 - side
	}
	r.busy[side].Add(1)
	if r.busy[1-side].Load() > 0 {
		r.overlapped.Store(true)
	}
	answer, err := r.replicas[side].post(path, body)
	r.busy[side].Add(-1)
	if err != nil && r.killed.Load() && r.replicas[side] == r.victim {
		r.interrupted.Add(1)
		return r.post(caller, path, body)
	}
	if err != nil {
		r.t.Error(err)
	}
	return answer, r.replicas[side]
}

func (r *replicaRace) count(answer guardAnswer, from *replica, permit string, won, refused bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case won:
		from.wins.Add(1)
		if r.won = append(r.won, permit); len(r.won) == 2 && r.victim != nil {
			r.killed.Store(true)
			r.victim.kill()
		}
	case refused:
		r.refused++
	default:
		r.t.Errorf("unexpected answer %+v", answer)
	}
}

func (r *replicaRace) run(call func(caller int)) {
	r.t.Helper()
	var all sync.WaitGroup
	gate := make(chan struct{})
	for caller := range racingCallers {
		all.Go(func() { <-gate; call(caller) })
	}
	close(gate)
	all.Wait()
	r.t.Logf("%d won, %d refused, %d interrupted", len(r.won), r.refused, r.interrupted.Load())
	if !r.overlapped.Load() || len(r.won) < 2 || r.refused == 0 || (r.victim != nil) != (r.interrupted.Load() > 0) {
		r.t.Fatal("there was no race, or the kill missed it")
	}
	if r.victim != nil {
		r.victim.start()
	}
}

func (r *replicaRace) buy(user string) (permits []string) {
	r.run(func(caller int) {
		for range 3 { // so that a kill finds calls under way
			answer, from := r.post(caller, "/v1/approvals", fields{"user": user})
			r.count(answer, from, answer.Permit, answer.Permit != "", answer.Tier == "deny")
		}
	})
	return r.won
}

// spend has every caller offer every permit. They wait for each other before each one, which makes
// the closest race, unless there is to be a kill, which must find calls under way.
func (r *replicaRace) spend(permits []string) (spent []string) {
	gates := make([]sync.WaitGroup, len(permits))
	for i := range gates {
		gates[i].Add(racingCallers)
	}
	r.run(func(caller int) {
		for i, permit := range permits {
			if gates[i].Done(); r.victim == nil {
				gates[i].Wait()
			}
			answer, from := r.post(caller, "/v1/verify", fields{"permit": permit})
			r.count(answer, from, permit, answer.status == http.StatusOK, answer.Code == "replayed")
		}
	})
	return r.won
}

func TestReplicasNeverSpendTwiceOrOverdraw(t *testing.T) {
	url, secret := pgtest.Start(t).URL(t), rand.Text()+rand.Text()
	a, b := newReplica(t, url, secret), newReplica(t, url, secret)
	race := func(victim *replica) *replicaRace {
		return &replicaRace{t: t, replicas: [2]*replica{a, b}, victim: victim}
	}
	// The database also knows of the permits whose answer a kill cut off.
	database := pgtest.Open(t, url)
	unspent := func() (n int) {
		check(t, database.QueryRow(`SELECT COUNT(*) FROM approval_requests WHERE shelf = $1`, int(approval.ShelfPermitted)).Scan(&n))
		return n
	}
	for round, dies := range []struct{ buying, spending *replica }{{}, {}, {buying: a}, {buying: b}, {spending: a}, {spending: b}} {
		user, before := fmt.Sprint("user", round), unspent()
		permits := race(dies.buying).buy(user)
		if issued := unspent() - before; issued != purchasesInDay || len(permits) > issued || dies.buying == nil && len(permits) < issued {
			t.Fatalf("round %d: %d permits issued and %d received, where the total allows %d", round, issued, len(permits), purchasesInDay)
		}

		spent := map[string]bool{}
		for _, permit := range race(dies.spending).spend(permits) {
			if spent[permit] {
				t.Fatalf("round %d: a permit was spent twice", round)
			}
			spent[permit] = true
		}
		if dies.spending == nil && len(spent) != len(permits) {
			t.Fatalf("round %d: %d of %d permits were spent", round, len(spent), len(permits))
		}

		for _, r := range []*replica{a, b} { // one of which may have just come back
			for _, permit := range permits {
				if answer, err := r.post("/v1/verify", fields{"permit": permit}); answer.Code != "replayed" {
					t.Fatalf("round %d: a spent permit gave %+v, %v", round, answer, err)
				}
			}
			if answer, err := r.post("/v1/approvals", fields{"user": user}); answer.Tier != "deny" {
				t.Fatalf("round %d: a purchase past the total gave %+v, %v", round, answer, err)
			}
		}
	}
	if a.wins.Load() == 0 || b.wins.Load() == 0 {
		t.Fatalf("one replica did all the work: %d and %d wins", a.wins.Load(), b.wins.Load())
	}
}
