package conversation

import (
	"encoding/json"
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

type schema = map[string]any

func define(name, description string, properties schema, required ...string) Definition {
	parameters, _ := json.Marshal(schema{"type": "object", "properties": properties, "required": append([]string{}, required...)})
	return Definition{Name: name, Description: description, Parameters: parameters}
}

var (
	textSchema = schema{"type": "string"}
	listSchema = schema{"type": "array", "items": textSchema}
)

func lookup(name, description, actionType string) Tool {
	return Tool{
		Definition: define(name, description, schema{}), Lookup: true, Local: true,
		Action: decoding(func(struct{}) (approval.Action, error) { return approval.Action{Type: actionType}, nil }),
	}
}

func transferTool(known func(string) bool) Tool {
	type arguments struct {
		To       string           `json:"to"`
		Amount   *decimal.Decimal `json:"amount"`
		Currency string           `json:"currency"`
	}
	return Tool{
		Definition: define("send_money", "Send money to someone.", schema{
			"to": textSchema, "amount": schema{"type": "number"}, "currency": schema{"type": "string", "description": "such as USD"},
		}, "to", "amount", "currency"),
		Action: decoding(func(a arguments) (approval.Action, error) {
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
		Definition: define("send_email", "Send an email.", schema{"to": textSchema, "subject": textSchema, "body": textSchema}, "to", "body"),
		Action: decoding(func(a arguments) (approval.Action, error) {
			if strings.TrimSpace(a.To) == "" {
				return approval.Action{}, errors.New("an email needs a recipient")
			}
			return approval.Action{
				Type: "send_email", Params: map[string]any{"subject": a.Subject, "body": a.Body}, Counterparty: a.To, KnownCounterparty: known(a.To),
			}, nil
		}),
	}
}
