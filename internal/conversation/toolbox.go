package conversation

import (
	"errors"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

// Options say which tools there are besides the house's.
type Options struct {
	KnownPayee   func(name string) bool // nil when there is no bank
	KnownContact func(name string) bool // nil when there is no mailbox
}

// Toolbox returns the tools of a member's conversation.
func Toolbox(snapshot func() *house.House, o Options) []Tool {
	box := append(houseTools(snapshot), lookup("get_time", "The time now.", "clock.time"), lookup("get_date", "Today's date.", "clock.date"))
	if o.KnownPayee != nil {
		box = append(box, lookup("get_balance", "The bank balance.", "bank.balance"), transferTool(o.KnownPayee))
	}
	if o.KnownContact != nil {
		box = append(box, lookup("read_mail", "The latest mail.", "mail.read"), mailTool(o.KnownContact))
	}
	return box
}

func lookup(name, description, actionType string) Tool {
	return Tool{
		Definition: Define(name, description, Schema{}), Lookup: true, Local: true,
		Action: Decoding(func(struct{}) (approval.Action, error) { return approval.Action{Type: actionType}, nil }),
	}
}

func transferTool(known func(string) bool) Tool {
	type arguments struct {
		To       string           `json:"to"`
		Amount   *decimal.Decimal `json:"amount"`
		Currency string           `json:"currency"`
	}
	return Tool{
		Definition: Define("send_money", "Send money to someone.", Schema{
			"to": TextSchema, "amount": Schema{"type": "number"}, "currency": Schema{"type": "string", "description": "such as USD"},
		}, "to", "amount", "currency"),
		Action: Decoding(func(a arguments) (approval.Action, error) {
			if strings.TrimSpace(a.To) == "" || a.Amount == nil || !a.Amount.IsPositive() {
				return approval.Action{}, errors.New("a transfer needs a payee and an amount above zero")
			}
			return approval.Action{
				Type: "send_money", Amount: a.Amount, Currency: strings.ToUpper(a.Currency), Counterparty: a.To, KnownCounterparty: known(a.To),
			}, nil
		}),
	}
}

func mailTool(known func(string) bool) Tool {
	type arguments struct {
		To      string `json:"to"`
		Subject string `json:"subject"`
		Body    string `json:"body"`
	}
	return Tool{
		Definition: Define("send_email", "Send an email.", Schema{"to": TextSchema, "subject": TextSchema, "body": TextSchema}, "to", "body"),
		Action: Decoding(func(a arguments) (approval.Action, error) {
			if strings.TrimSpace(a.To) == "" {
				return approval.Action{}, errors.New("an email needs a recipient")
			}
			return approval.Action{
				Type: "send_email", Params: map[string]any{"subject": a.Subject, "body": a.Body}, Counterparty: a.To, KnownCounterparty: known(a.To),
			}, nil
		}),
	}
}
