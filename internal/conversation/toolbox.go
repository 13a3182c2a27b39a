package conversation

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

// A larger house is listed in part; known commands reach all of it.
const maxListedDevices = 120

// Options say which tools there are besides the house's.
type Options struct {
	KnownPayee   func(name string) bool // nil when there is no bank
	KnownContact func(name string) bool // nil when there is no mailbox
}

// Toolbox returns the tools of a member's conversation.
func Toolbox(snapshot func() *house.House, o Options) []Tool {
	box := []Tool{
		houseTool(snapshot), stateTool(snapshot),
		lookup("get_time", "The time now.", "clock.time"), lookup("get_date", "Today's date.", "clock.date"),
	}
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

// houseTool lists devices by id alone: a name is anybody's text, and could hold an instruction.
func houseTool(snapshot func() *house.House) Tool {
	var ids, services []string
	domains := map[string]bool{}
	for _, e := range snapshot().Entities() {
		if domains[e.Domain()] = true; len(ids) < maxListedDevices {
			ids = append(ids, e.ID)
		}
	}
	properties := schema{}
	for _, service := range house.Services() {
		if !domains[house.Domain(service)] || slices.Contains(stateServices, service) {
			continue
		}
		services = append(services, service)
		params, _ := house.Params(service)
		for _, p := range params {
			properties[p.Name] = schema{"type": p.Kind}
		}
	}
	type arguments struct {
		Service   string         `json:"service"`
		EntityIDs []string       `json:"entity_ids"`
		Params    map[string]any `json:"params"`
	}
	return Tool{
		Definition: define("house", "Work devices. They are: "+strings.Join(ids, ", ")+".", schema{
			"service": schema{"enum": services}, "entity_ids": listSchema, "params": schema{"type": "object", "properties": properties},
		}, "service", "entity_ids"),
		Local:  true,
		Action: decoding(func(a arguments) (approval.Action, error) { return snapshot().Action(a.Service, a.EntityIDs, a.Params) }),
	}
}

var stateServices = []string{"house.get_state", "weather.get"}

func stateTool(snapshot func() *house.House) Tool {
	type arguments struct {
		EntityIDs []string `json:"entity_ids"`
	}
	return Tool{
		Definition: define("get_state", "How devices or the weather stand now.", schema{"entity_ids": listSchema}, "entity_ids"),
		Lookup:     true, Local: true,
		Action: decoding(func(a arguments) (approval.Action, error) {
			return snapshot().Action(stateServices[0], a.EntityIDs, nil)
		}),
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
