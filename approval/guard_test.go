package approval_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

var (
	ctx      = context.Background()
	noon     = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	ada      = approval.Asker{User: "ada", Role: approval.RoleOwner}
	adaVoice = presence.Stamp{Member: "ada", Score: 0.8, Band: presence.Accept, Speech: time.Second}
	alone    = privacy.Audience{Room: privacy.Alone}
	company  = privacy.Audience{Room: privacy.Others}

	lightsOn    = on("light.turn_on", approval.Target{ID: "light.office", Name: "office light"})
	closeGarage = on("cover.close_cover", approval.Target{ID: "cover.garage", Name: "garage door", Class: "garage"})
	unlock      = on("lock.unlock", approval.Target{ID: "lock.front", Name: "front door"})
	unrated     = on("launch")
)

func on(kind string, targets ...approval.Target) approval.Action {
	return approval.Action{Type: kind, Targets: targets, Source: approval.UserVoice}
}

func pay(kind, dollars string) approval.Action {
	a := on(kind)
	a.Amount, a.Currency, a.Counterparty, a.KnownCounterparty = new(decimal.RequireFromString(dollars)), "USD", "Sam", true
	return a
}

func with[T any](value T, change func(*T)) T {
	change(&value)
	return value
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func newKey() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

// A bench is a guard with a clock, and with Ada's phone registered.
type bench struct {
	*approval.Guard
	t     testing.TB
	now   time.Time
	phone *ecdsa.PrivateKey
}

func newBench(t testing.TB, c approval.Config) *bench {
	if c.Store == nil {
		c.Store = approval.NewMemoryStore()
	}
	b := &bench{must(approval.New(c)), t, noon, newKey()}
	must(b.RegisterKey(ctx, "ada", &b.phone.PublicKey))
	return b
}

func asking(a approval.Action) approval.Ask {
	return approval.Ask{Action: a, Asker: ada, Voice: adaVoice, Audience: alone}
}

func (b *bench) start(a approval.Action) approval.Request {
	return must(b.Start(ctx, b.now, asking(a)))
}

func (b *bench) readBack(a approval.Action) approval.Request {
	return must(b.ReadBackEnded(ctx, b.now, b.start(a).ID))
}

func (b *bench) say(r approval.Request, text string) approval.Request {
	return must(b.Answer(ctx, b.now, r.ID, approval.Spoken{Text: text, Voice: adaVoice, Began: b.now}))
}

func (b *bench) tap(r approval.Request, key *ecdsa.PrivateKey) (approval.Request, error) {
	return b.Tap(ctx, b.now, r.ID, must(approval.Sign(key, r.Message())))
}

func (b *bench) verify(r approval.Request) error { return b.Verify(ctx, b.now, r.Permit, r.Action) }

func (b *bench) wait(d time.Duration) { b.now = b.now.Add(d) }

func (b *bench) want(r approval.Request, state approval.State, tier approval.Tier, cause approval.Cause) {
	b.t.Helper()
	if r.State != state || r.Tier != tier || r.Cause != cause || (r.Permit != "") != (state == approval.Approved) {
		b.t.Errorf("got %v %v %v, permit %q; want %v %v %v", r.State, r.Tier, r.Cause, r.Permit, state, tier, cause)
	}
}

func (b *bench) wantPhone(r approval.Request, cause approval.Cause) {
	b.t.Helper()
	b.want(r, approval.Waiting, approval.PhoneTap, cause)
	if r.Challenge != "" || !strings.HasSuffix(r.Say, "phone.") {
		b.t.Errorf("at the phone it says %q, with words %q", r.Say, r.Challenge)
	}
}

func (b *bench) wantErr(got, want error) {
	b.t.Helper()
	if !errors.Is(got, want) {
		b.t.Errorf("got error %v, want %v", got, want)
	}
}

func TestEachTierLeadsToOnePermit(t *testing.T) {
	b := newBench(t, approval.Config{})
	words := b.readBack(unlock)
	for _, c := range []struct {
		approval.Request
		tier  approval.Tier
		cause approval.Cause
	}{
		{b.start(lightsOn), approval.None, approval.CausePolicy},
		{b.say(b.readBack(closeGarage), "Yes."), approval.Voice, approval.CauseYes},
		{b.say(words, "Um, "+strings.ToUpper(words.Challenge)+"!"), approval.VoiceChallenge, approval.CauseChallenge},
		{must(b.tap(b.start(unrated), b.phone)), approval.PhoneTap, approval.CauseTap},
	} {
		b.want(c.Request, approval.Approved, c.tier, c.cause)
		b.wantErr(b.verify(c.Request), nil)
		b.wantErr(b.verify(c.Request), approval.ErrReplayed)
	}
}

func TestWhatIsNotConsentStepsUp(t *testing.T) {
	type spoken = approval.Spoken
	for name, c := range map[string]struct {
		change func(*spoken)
		want   approval.Cause
	}{
		"a condition":        {func(s *spoken) { s.Text = "yes if it is clear" }, approval.CauseUnclear},
		"another action":     {func(s *spoken) { s.Text = "yes, open it" }, approval.CauseUnclear},
		"another target":     {func(s *spoken) { s.Text = "yes, close the door" }, approval.CauseUnclear},
		"a stray word":       {func(s *spoken) { s.Text = "yes, the shed there is fine" }, approval.CauseUnclear},
		"a named object":     {func(s *spoken) { s.Text = "great, set the alarm" }, approval.CauseUnclear},
		"a new detail":       {func(s *spoken) { s.Text = "yes, schedule it for the shed" }, approval.CauseUnclear},
		"too early":          {func(s *spoken) { s.Began = noon.Add(-1) }, approval.CauseEarlyAnswer},
		"a second voice":     {func(s *spoken) { s.SecondVoice = true }, approval.CauseSecondVoice},
		"another member":     {func(s *spoken) { s.Voice.Member = "ben" }, approval.CauseDoubtfulVoice},
		"rejected alone":     {func(s *spoken) { s.Voice.Band = presence.Reject }, approval.CauseDoubtfulVoice},
		"no stamp":           {func(s *spoken) { s.Voice = presence.Stamp{} }, approval.CauseDoubtfulVoice},
		"long and uncertain": {func(s *spoken) { s.Voice.Band, s.Voice.Speech = presence.Uncertain, 3*time.Second }, approval.CauseDoubtfulVoice},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, approval.Config{})
			r := b.readBack(closeGarage)
			b.wantPhone(must(b.Answer(ctx, b.now, r.ID, with(spoken{Text: "yes", Voice: adaVoice, Began: noon}, c.change))), c.want)
			b.wantPhone(b.say(r, "yes"), c.want)
		})
	}
	b := newBench(t, approval.Config{})
	b.wantPhone(b.say(b.start(closeGarage), "yes"), approval.CauseEarlyAnswer)
}

func TestAYesMayRepeatTheAction(t *testing.T) {
	b := newBench(t, approval.Config{})
	for _, text := range []string{"yes, close the garage door", "close it please"} {
		b.want(b.say(b.readBack(closeGarage), text), approval.Approved, approval.Voice, approval.CauseYes)
	}
	booking := pay("book_appointment", "20")
	b.want(b.say(b.readBack(booking), "yes, book it with Sam"), approval.Approved, approval.Voice, approval.CauseYes)
	b.wantPhone(b.say(b.readBack(booking), "yes, book it with Pat"), approval.CauseUnclear)
}

func TestTheCommandSupportsAShortUncertainYes(t *testing.T) {
	uncertain := presence.Stamp{Member: "ada", Score: 0.3, Band: presence.Uncertain, Speech: time.Second / 2}
	approved := func(cuts presence.Cuts, a approval.Action, command presence.Stamp) bool {
		b := newBench(t, approval.Config{VoiceCuts: cuts})
		r := must(b.Start(ctx, noon, with(asking(a), func(ask *approval.Ask) { ask.Voice = command })))
		must(b.ReadBackEnded(ctx, noon, r.ID))
		return must(b.Answer(ctx, noon, r.ID, approval.Spoken{Text: "yes " + r.Challenge, Voice: uncertain, Began: noon})).State == approval.Approved
	}
	for name, ok := range map[string]bool{
		"supported":             approved(presence.Cuts{}, closeGarage, adaVoice),
		"mean over the cut":     approved(presence.Cuts{Accept: 0.49}, closeGarage, adaVoice),
		"mean under the cut":    !approved(presence.Cuts{Accept: 0.51}, closeGarage, adaVoice),
		"an uncertain command":  !approved(presence.Cuts{}, closeGarage, uncertain),
		"a command with no sum": !approved(presence.Cuts{}, closeGarage, with(adaVoice, func(s *presence.Stamp) { s.Score = math.NaN() })),
		"one-time words":        !approved(presence.Cuts{}, unlock, adaVoice),
	} {
		if !ok {
			t.Error(name)
		}
	}
}

func TestOneTimeWordsAreExactAndHaveOneTry(t *testing.T) {
	for _, guess := range []func(words []string) []string{
		func([]string) []string { return []string{"yes"} },
		func(w []string) []string { return w[:2] },
		func(w []string) []string { return []string{w[1], w[0], w[2]} },
		func(w []string) []string { return append(w, "tiger") },
		func(w []string) []string { return append([]string{"apple", "lemon"}, w...) },
	} {
		b := newBench(t, approval.Config{})
		r := b.readBack(unlock)
		b.wantPhone(b.say(r, strings.Join(guess(strings.Fields(r.Challenge)), " ")), approval.CauseWrongWords)
		b.wantPhone(b.say(r, r.Challenge), approval.CauseWrongWords)
	}
}

func TestOneTimeWordsAreFreshAndSafeToSay(t *testing.T) {
	b, lastUsed := newBench(t, approval.Config{}), map[string]int{}
	for i := 20; i < 2000; i++ {
		r := must(b.Start(ctx, b.now, with(asking(unlock), func(ask *approval.Ask) { ask.Audience = company })))
		if r.Challenge == "" || r.Say != "To unlock the front door, repeat after me: "+r.Challenge+"." {
			t.Fatalf("it says %q (%s)", r.Say, r.Cause)
		}
		for word := range strings.FieldsSeq(r.Challenge) {
			if i-lastUsed[word] <= 50/3 || approval.ClassifyAnswer("yes "+word) != approval.Unclear {
				t.Fatalf("%q is recent, or reads as an answer", word)
			}
			lastUsed[word] = i
		}
		must(b.Cancel(ctx, b.now, r.ID))
	}
	if len(lastUsed) != 132 {
		t.Errorf("%d words are in use, and the documentation says 132", len(lastUsed))
	}
}

func TestFailedAttemptsCloseTheSpokenTiers(t *testing.T) {
	for _, reopen := range []func(*bench){
		func(b *bench) { b.wait(10 * time.Minute) },
		func(b *bench) { must(b.tap(b.start(unlock), b.phone)) },
	} {
		b := newBench(t, approval.Config{})
		for range 3 {
			b.wantPhone(b.say(b.readBack(unlock), "open sesame"), approval.CauseWrongWords)
		}
		b.wantPhone(b.start(closeGarage), approval.CauseTooManyAttempts)
		reopen(b)
		b.want(b.start(unlock), approval.Waiting, approval.VoiceChallenge, approval.CausePolicy)
	}
}

func TestAnyonesNoCountsUntilThePermitIsSpent(t *testing.T) {
	b, no := newBench(t, approval.Config{}), approval.Spoken{Text: "no"}
	for _, a := range []approval.Action{lightsOn, closeGarage, unlock, unrated} {
		r := b.start(a)
		b.want(must(b.Answer(ctx, b.now, r.ID, no)), approval.Rejected, r.Tier, approval.CauseNo)
		b.wantErr(errOf(b.tap(r, b.phone)), approval.ErrSettled)
		if r.Permit != "" {
			b.wantErr(b.verify(r), approval.ErrCancelled)
		}
	}
	r := b.start(lightsOn)
	b.wantErr(b.verify(r), nil)
	b.wantErr(errOf(b.Answer(ctx, b.now, r.ID, no)), approval.ErrSettled)
}

// A faultyStore counts durable writes, and fails every write while it is full.
type faultyStore struct {
	approval.Store
	full    bool
	durable int
}

var errFull = errors.New("disk full")

func (s *faultyStore) Update(ctx context.Context, d approval.Durability, write func(approval.Tx) error) error {
	if d == approval.Durable {
		s.durable++
	}
	return s.Store.Update(ctx, d, func(tx approval.Tx) error {
		if err := write(tx); err != nil || !s.full {
			return err
		}
		return errFull
	})
}

func TestAFullDiskAllowsNothingAndANoStillHolds(t *testing.T) {
	store := &faultyStore{Store: approval.NewMemoryStore()}
	b := newBench(t, approval.Config{Store: store})
	r := b.start(lightsOn)
	store.full = true
	b.wantErr(errOf(b.Start(ctx, b.now, asking(lightsOn))), errFull)
	b.wantErr(b.verify(r), errFull)
	b.wantErr(errOf(b.Cancel(ctx, b.now, r.ID)), errFull)
	store.full = false
	b.wantErr(b.verify(r), approval.ErrCancelled)
}

func TestAnEverydayActionWaitsForTheDiskOnce(t *testing.T) {
	store := &faultyStore{Store: approval.NewMemoryStore()}
	b := newBench(t, approval.Config{Store: store})
	store.durable = 0
	if err := b.verify(b.start(lightsOn)); err != nil || store.durable != 1 {
		t.Fatal(err, store.durable)
	}
}

func TestDeadlines(t *testing.T) {
	for _, c := range []struct {
		action approval.Action
		after  time.Duration
		cause  approval.Cause
	}{
		{closeGarage, 8 * time.Second, approval.CauseSilence},
		{unlock, 30 * time.Second, approval.CauseSilence},
		{unrated, 120 * time.Second, approval.CauseNoTap},
	} {
		b := newBench(t, approval.Config{})
		r, swept := b.readBack(c.action), b.readBack(c.action)
		b.wait(c.after - 1)
		must(b.ReadBackEnded(ctx, b.now, r.ID)) // buys no time
		if len(must(b.Expire(ctx, b.now))) != 0 || len(must(b.Waiting(ctx, b.now, approval.Filter{User: "ada"}))) != 2 {
			t.Error("expired early")
		}
		b.wait(1)
		b.want(must(b.Get(ctx, b.now, r.ID)), approval.Expired, r.Tier, c.cause)
		b.want(b.say(r, "yes "+r.Challenge), approval.Expired, r.Tier, c.cause)
		if expired := must(b.Expire(ctx, b.now)); len(expired) != 1 || expired[0].ID != swept.ID {
			t.Errorf("Expire returned %v", expired)
		}
	}
}

func TestAClockSetBackEndsARequest(t *testing.T) {
	b := newBench(t, approval.Config{})
	r := b.start(lightsOn)
	b.wait(-time.Hour)
	b.wantErr(b.verify(r), approval.ErrExpired)
}

func TestRunningTotals(t *testing.T) {
	for name, c := range map[string]struct {
		then func(*bench, approval.Request)
		want approval.Tier
	}{
		"waiting":        {func(*bench, approval.Request) {}, approval.PhoneTap},
		"spent":          {func(b *bench, r approval.Request) { _ = b.verify(b.say(r, r.Challenge)); b.wait(24 * time.Hour) }, approval.PhoneTap},
		"spent long ago": {func(b *bench, r approval.Request) { _ = b.verify(b.say(r, r.Challenge)); b.wait(25 * time.Hour) }, approval.Voice},
		"rejected":       {func(b *bench, r approval.Request) { b.say(r, "no") }, approval.Voice},
		"expired":        {func(b *bench, _ approval.Request) { b.wait(time.Minute) }, approval.Voice},
		"never spent":    {func(b *bench, r approval.Request) { b.say(r, r.Challenge); b.wait(time.Minute) }, approval.Voice},
		"voided":         {func(b *bench, _ approval.Request) { must(b.VoidWaiting(ctx, b.now, "")) }, approval.Voice},
		"negative":       {func(b *bench, _ approval.Request) { b.start(pay("purchase", "-190")) }, approval.PhoneTap},
	} {
		b := newBench(t, approval.Config{})
		c.then(b, b.readBack(pay("send_money", "190")))
		if got := b.start(pay("purchase", "10.01")).Tier; got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestWhatCannotBeSaidGoesToThePhone(t *testing.T) {
	type ask = approval.Ask
	dictate := func(text string) approval.Action {
		return with(on("agent.dictate"), func(a *approval.Action) { a.Params = map[string]any{"text": text} })
	}
	b := newBench(t, approval.Config{})
	for _, c := range []struct {
		action approval.Action
		change func(*ask)
		want   approval.Cause
	}{
		{pay("send_money", "5"), func(a *ask) { a.Audience = privacy.Audience{} }, approval.CausePrivateReadBack},
		{dictate("the password is hunter22"), func(a *ask) { a.Audience = company }, approval.CausePrivateReadBack},
		{closeGarage, func(a *ask) { a.Audience, a.Sources = company, []privacy.Source{privacy.Bank} }, approval.CausePrivateReadBack},
		{dictate(strings.Repeat("and so on ", 30)), func(*ask) {}, approval.CauseLongReadBack},
		{dictate("keep\u202eit"), func(*ask) {}, approval.CauseLongReadBack},
		{unlock, func(a *ask) { a.CannotSpeak = true }, approval.CauseCannotSpeak},
		{lightsOn, func(a *ask) { a.AtLeast = approval.PhoneTap }, approval.CausePolicy},
	} {
		b.wantPhone(must(b.Start(ctx, b.now, with(asking(c.action), c.change))), c.want)
	}
}

func TestEveryOtherLineIsSafeInCompany(t *testing.T) {
	b, check := newBench(t, approval.Config{}), must(privacy.New(privacy.Options{}))
	silent := b.readBack(closeGarage)
	for _, r := range []approval.Request{
		b.start(unrated), b.say(b.start(unlock), "no"), b.say(b.readBack(unlock), "what"), b.say(b.readBack(closeGarage), "what"),
		must(b.Get(ctx, noon.Add(time.Minute), silent.ID)), must(b.StepUp(ctx, noon, silent.ID, approval.CauseDoubtfulVoice)),
		must(b.Start(ctx, noon, approval.Ask{Action: unlock})), must(b.Start(ctx, noon, approval.Ask{Action: unlock, Approver: "ada"})),
		must(b.Start(ctx, noon, approval.Ask{Action: unlock, AtLeast: approval.Deny})), must(b.VoidWaiting(ctx, noon, ""))[0],
	} {
		if r.Say == "" || must(check.Check(r.Say, company)).Say != r.Say {
			t.Errorf("%s: %q", r.Cause, r.Say)
		}
	}
}

func TestTheReadBackNamesTheOrigin(t *testing.T) {
	r := newBench(t, approval.Config{}).start(with(lightsOn, func(a *approval.Action) { a.Source, a.Origin = approval.FromContent, "an email" }))
	if r.Say != "This comes from an email. Shall I turn on the office light?" {
		t.Error(r.Say)
	}
}

func TestAChildNeedsAnOwnersKey(t *testing.T) {
	b, own := newBench(t, approval.Config{}), newKey()
	must(b.RegisterKey(ctx, "kit", &own.PublicKey))
	ask := approval.Ask{Action: unlock, Asker: approval.Asker{User: "kit", Role: approval.RoleChild}}
	b.want(must(b.Start(ctx, b.now, ask)), approval.Rejected, approval.PhoneTap, approval.CauseNoApprover)
	ask.Approver = "ada"
	r := must(b.Start(ctx, b.now, ask))
	b.wantErr(errOf(b.tap(r, own)), approval.ErrWrongKey)
	b.wantErr(b.verify(must(b.tap(r, b.phone))), nil)
}

func TestARequestSharesNothingWithItsCaller(t *testing.T) {
	b := newBench(t, approval.Config{})
	a := with(on("launch", approval.Target{ID: "kite"}), func(a *approval.Action) { a.Params = map[string]any{"list": []any{1}} })
	r := b.start(a)
	a.Targets[0].ID, r.Action.Targets[0].ID, a.Params["list"].([]any)[0], r.Action.Params["list"].([]any)[0] = "x", "y", 2, 3
	if again := b.start(a); again.ID == r.ID || must(must(b.Get(ctx, noon, r.ID)).Action.Hash()) != r.Hash {
		t.Error("the waiting request changed")
	}
}

func TestClientsAreLimitedAndVoidedApart(t *testing.T) {
	b := newBench(t, approval.Config{})
	from := func(client string, a approval.Action) error {
		return errOf(b.Start(ctx, b.now, with(asking(a), func(ask *approval.Ask) { ask.Asker.Client = client })))
	}
	for range 100 {
		b.wantErr(from("busy", unrated), nil)
	}
	b.wantErr(from("busy", unrated), approval.ErrTooManyWaiting)
	b.wantErr(errors.Join(from("busy", lightsOn), from("calm", unrated)), nil)
	if voided, left := must(b.VoidWaiting(ctx, b.now, "busy")), must(b.Waiting(ctx, b.now, approval.Filter{})); len(voided) != 101 || len(left) != 1 {
		t.Errorf("%d voided, %d left", len(voided), len(left))
	}
}

func BenchmarkApproval(b *testing.B) {
	for name, action := range map[string]approval.Action{"none": lightsOn, "voice": pay("order_food", "0.01"), "challenge": unlock} {
		b.Run(name, func(b *testing.B) {
			g := newBench(b, approval.Config{})
			for b.Loop() {
				g.wait(5 * time.Second)
				r := g.start(action)
				if r.State == approval.Waiting {
					must(g.ReadBackEnded(ctx, g.now, r.ID))
					r = g.say(r, "yes "+r.Challenge)
				}
				if err := g.verify(r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
