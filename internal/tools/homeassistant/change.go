package homeassistant

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/house/report"
	"github.com/sotto/sotto/internal/tools"
)

const (
	settleTime     = 3 * time.Second
	lockSettleTime = 8 * time.Second
	lookInterval   = 10 * time.Millisecond
	mostAtOnce     = 256

	onlySent    = "not able to report back, but the command was sent"
	unanswered  = "not confirmed: Home Assistant stopped answering, and I can't tell whether it was done"
	unconfirmed = "not confirming that it was done"
)

// An outcome is how one entity stood after its call. Without a problem, the call took effect.
type outcome struct {
	house.Entity
	problem string // finishes "the device is ..."
}

func (m *mirror) change(ctx context.Context, a approval.Action, targets, called []house.Entity) (tools.Result, error) {
	outcomes := make([]outcome, len(called))
	var calls errgroup.Group
	calls.SetLimit(mostAtOnce)
	for i, e := range called {
		calls.Go(func() error {
			outcomes[i] = m.work(ctx, a, e)
			return nil
		})
	}
	_ = calls.Wait()
	if house.RunsMembers(house.Domain(a.Type)) {
		return m.afterScene(a, outcomes, targets)
	}
	return sumUp(a, outcomes)
}

// work sends one call, and never a second: one that got no answer may still have been carried out.
func (m *mirror) work(ctx context.Context, a approval.Action, before house.Entity) outcome {
	c, err := m.translate(ctx, a, before)
	if err != nil {
		return outcome{before, err.Error()}
	}
	err = m.call(ctx, c, before.ID, nil)
	if r, refused := errors.AsType[refusal](err); refused {
		now := m.now(before)
		return outcome{now, plainly(now) + ", because " + r.explain(now)}
	}
	patience := settleTime
	if c.domain == "lock" {
		patience = lockSettleTime
	}
	for deadline := time.Now().Add(patience); ; {
		now := m.now(before)
		switch {
		case err != nil || m.isClosed():
			return outcome{now, unanswered}
		case now.Attributes["assumed_state"] == true:
			return outcome{now, onlySent}
		case tookEffect(c, before, now):
			return outcome{Entity: withColourName(now, c)}
		case now.State == "jammed" && before.State != "jammed", time.Now().After(deadline), !pause(ctx, lookInterval):
			return outcome{now, shortfall(c, before, now)}
		}
	}
}

func (m *mirror) isClosed() bool {
	select {
	case <-m.closed:
		return true
	default:
		return false
	}
}

func (r refusal) explain(e house.Entity) string {
	switch {
	case strings.Contains(r.Reason, "code") || e.Attributes["code_format"] != nil:
		return "it needs a code, which I never send"
	case strings.Contains(r.Reason, "not_supported"):
		return "it can't do that"
	case strings.Contains(r.Reason, "range"):
		return "that is outside its range"
	}
	return "Home Assistant reported an error"
}

func shortfall(c serviceCall, before, now house.Entity) string {
	switch {
	case c.service == "press" || house.RunsMembers(c.domain) || strings.HasSuffix(c.service, "_track"):
		return unconfirmed
	case now.State == "jammed" || now.State == unavailable:
		return now.State
	case now.State != "off" && (len(c.data) > 0 || steps[c.service].attribute != ""):
		return plainly(now) + ", but not showing that setting"
	case now.State == before.State || strings.HasSuffix(now.State, "ing"):
		return "still " + plainly(now)
	}
	return plainly(now) + " instead"
}

// plainly keeps free text out of a failure, which cannot be marked as outside text.
func plainly(e house.Entity) string {
	if !report.IsKeyword(e.State) {
		return "not responding as asked"
	}
	return report.State(house.Entity{ID: e.ID, State: e.State})
}

func problems(outcomes []outcome) string {
	var troubled []house.Entity
	said := map[string]string{}
	for _, o := range outcomes {
		if o.problem != "" {
			troubled, said[o.ID] = append(troubled, o.Entity), o.problem
		}
	}
	return report.Some(troubled, func(e house.Entity) string { return said[e.ID] })
}

// sumUp fails unless every device that could be reached took its call.
func sumUp(a approval.Action, outcomes []outcome) (tools.Result, error) {
	var done []house.Entity
	var failed, sent, unknown bool
	for _, o := range outcomes {
		switch o.problem {
		case "":
			done = append(done, o.Entity)
		case onlySent:
			sent = true
		case unanswered, unconfirmed:
			unknown = true
		case unavailable:
		default:
			failed = true
		}
	}
	say := problems(outcomes)
	if say == "" {
		return report.Change(a, done), nil
	} else if len(done) > 0 {
		say += " The rest was done."
	}
	if unknown {
		return tools.Result{}, tools.Unsuref("%s", say)
	} else if failed || len(done) == 0 && !sent {
		return tools.Result{}, tools.Failf("%s", say)
	}
	return tools.Result{Say: say}, nil
}

// afterScene also tells of the members that are unavailable, and of the locks and alarms: nothing shows what
// the scene wants of them, so they are said as they are.
func (m *mirror) afterScene(a approval.Action, outcomes []outcome, targets []house.Entity) (tools.Result, error) {
	result, err := sumUp(a, outcomes)
	if err != nil {
		return result, err
	}
	for i := range targets {
		targets[i] = m.now(targets[i])
	}
	notable := slices.DeleteFunc(targets, func(e house.Entity) bool {
		return e.State != unavailable && e.Domain() != "lock" && e.Domain() != "alarm_control_panel"
	})
	result.Say = strings.TrimSpace(result.Say + " " + report.Some(notable, plainly))
	return result, nil
}
