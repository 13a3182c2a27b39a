package commands

import (
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/lazy"
)

const sendMoney = "send_money"

const (
	sumPattern   = `(?:(?P<whole>[\d.]+) (?P<currency>dollar|buck|euro|pound|quid)s?(?: (?:and )?(?P<cents>\d\d?) (?:cents?|pence))?|(?:some )?money)`
	payeePattern = `(?P<payee>\pL[\pL' ]*)`
	payPattern   = `^(?:send|transfer|pay|wire) `
)

var (
	transfers = []pattern{
		lazy.Regexp(payPattern + sumPattern + `(?: (?:over )?to ` + payeePattern + `)?$`),
		lazy.Regexp(payPattern + payeePattern + ` ` + sumPattern + `$`),
	}
	sumAnswer   = lazy.Regexp(`^` + sumPattern + `$`)
	payeeAnswer = lazy.Regexp(`^(?:to )?` + payeePattern + `$`)
)

// readTransfer recognises "send fifty dollars to Sam" and "pay Sam $50". Money must be the whole of what was said.
func readTransfer(s segment) (clause, bool) {
	for _, pattern := range transfers {
		if action, ok := fillTransfer(approval.Action{Type: sendMoney}, pattern, s); ok {
			return clause{ready: &action}, true
		}
	}
	return clause{}, false
}

func fillTransfer(action approval.Action, pattern pattern, s segment) (approval.Action, bool) {
	body := s.body()
	for len(body) > 0 && body[len(body)-1].role == courtesy {
		body = body[:len(body)-1]
	}
	match := pattern().FindStringSubmatch(body.text())
	if match == nil || s.has(blocker) || s.has(wish) {
		return action, false
	}
	part := func(name string) string {
		if i := pattern().SubexpIndex(name); i >= 0 {
			return match[i]
		}
		return ""
	}
	if whole := part("whole"); whole != "" {
		amount, err := decimal.NewFromString(whole)
		cents, _ := decimal.NewFromString("0" + part("cents"))
		amount = amount.Add(cents.Shift(-2))
		if err != nil || !amount.IsPositive() || !amount.Equal(amount.Round(2)) {
			return action, false
		}
		action.Amount, action.Currency = &amount, currencies[part("currency")]
	}
	if payee := part("payee"); payee != "" {
		action.Counterparty = cases.Title(language.English).String(strings.TrimPrefix(strings.TrimPrefix(payee, "my "), "the "))
		return action, isPayee(action.Counterparty)
	}
	return action, true
}

func isPayee(name string) bool {
	terms := segment(tag(split(name), english()))
	return len(terms) <= 3 && !terms.has(verb, preposition, joiner, pronoun, article, filler, copula, subject, asking, particle, courtesy, scope, also) &&
		name != "Him" && name != "Her" && approval.ClassifyAnswer(name) == approval.Unclear
}

// missingFromTransfer asks for the amount or the payee.
func missingFromTransfer(a approval.Action) string {
	switch {
	case a.Type != sendMoney:
	case a.Amount == nil:
		return "How much?"
	case a.Counterparty == "":
		return "To whom?"
	}
	return ""
}

func answerTransfer(a approval.Action, s segment) (approval.Action, bool) {
	if a.Amount == nil {
		return fillTransfer(a, sumAnswer, s)
	}
	filled, ok := fillTransfer(a, payeeAnswer, s)
	return filled, ok && !s.has(verb)
}
