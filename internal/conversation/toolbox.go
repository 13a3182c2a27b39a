package conversation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

// A longer list would crowd out the conversation. Known commands reach every device.
const maxListedDevices = 100

// Options say which accounts there are, besides the house.
type Options struct{ Bank, Mail bool }

// Toolbox returns a member's tools. They list the devices of this moment, without their changing states,
// and resolve each call against the house as it is then.
func Toolbox(snapshot func() *house.House, o Options) []Tool {
	tools := append(houseTools(snapshot),
		lookup("get_time", "Read the clock.", "clock.time"), lookup("get_date", "Read today's date.", "clock.date"))
	if o.Bank {
		tools = append(tools, lookup("get_balance", "Read the bank balance.", "bank.balance"), Tool{
			Definition: Definition{"send_money", "Pay someone.", json.RawMessage(`{"type":"object","required":["to","amount","currency"],"properties":{` +
				`"to":{"type":"string"},"amount":{"type":"number"},"currency":{"type":"string","description":"ISO code, such as USD"}}}`)},
			Action: decoding(payment.action),
		})
	}
	if o.Mail {
		tools = append(tools, lookup("read_mail", "Read the inbox.", "mail.read"), Tool{
			Definition: Definition{"send_email", "Send an email.", json.RawMessage(`{"type":"object","required":["to","body"],"properties":{` +
				`"to":{"type":"string"},"subject":{"type":"string"},"body":{"type":"string"}}}`)},
			Action: decoding(email.action),
		})
	}
	return tools
}

func lookup(name, description, actionType string) Tool {
	return Tool{
		Definition: Definition{name, description, json.RawMessage(`{"type":"object","properties":{}}`)},
		Lookup:     true, Local: true,
		Action: decoding(func(struct{}) (approval.Action, error) { return approval.Action{Type: actionType}, nil }),
	}
}

func houseTools(snapshot func() *house.House) []Tool {
	const targets = `"targets":{"type":"array","items":{"type":"string"},"description":"device ids"}`
	devices, services := inventory(snapshot())
	return []Tool{{
		Definition: Definition{"control_house", "Work devices. Services, with their params: " + strings.Join(services, ", ") + ".",
			json.RawMessage(`{"type":"object","required":["service","targets"],"properties":{"service":{"type":"string"},` + targets + `,"params":{"type":"object"}}}`)},
		Local: true,
		Action: decoding(func(a struct {
			Service string
			Targets []string
			Params  map[string]any
		}) (approval.Action, error) {
			return snapshot().Action(a.Service, a.Targets, a.Params)
		}),
	}, {
		Definition: Definition{"get_state", "Read devices or the weather. The devices: " + strings.Join(devices, ", ") + ".",
			json.RawMessage(`{"type":"object","required":["targets"],"properties":{` + targets + `}}`)},
		Lookup: true, Local: true,
		Action: decoding(func(a struct{ Targets []string }) (approval.Action, error) {
			return snapshot().Action("house.get_state", a.Targets, nil)
		}),
	}}
}

// inventory describes the devices, and the services that change them.
func inventory(h *house.House) (devices, services []string) {
	entities := h.Entities()
	var domains []string
	for _, e := range entities[:min(len(entities), maxListedDevices)] {
		devices = append(devices, fmt.Sprintf("%s %q", e.ID, clip(strings.TrimSuffix(e.Name+", "+e.Area, ", "), 80)))
		domains = append(domains, e.Domain())
	}
	for _, service := range house.Services() {
		if domain := house.Domain(service); domain == "weather" || !slices.Contains(domains, domain) {
			continue
		}
		params, _ := house.Params(service)
		var names []string
		for _, param := range params {
			names = append(names, param.Name)
		}
		services = append(services, strings.TrimSuffix(service+"("+strings.Join(names, " ")+")", "()"))
	}
	return devices, services
}

type payment struct {
	To, Currency string
	Amount       json.Number
}

// No exponent: 1e999999999 is short to write and slow to compare.
var plainAmount = regexp.MustCompile(`^\d{1,15}(\.\d{1,9})?$`)

func (p payment) action() (approval.Action, error) {
	amount, err := decimal.NewFromString(p.Amount.String())
	to := strings.TrimSpace(p.To)
	if err != nil || !plainAmount.MatchString(p.Amount.String()) || !amount.IsPositive() || to == "" {
		return approval.Action{}, errors.New("a payment needs a payee and a positive amount")
	}
	return approval.Action{Type: "send_money", Counterparty: to, Amount: &amount, Currency: strings.ToUpper(p.Currency)}, nil
}

type email struct{ To, Subject, Body string }

func (e email) action() (approval.Action, error) {
	to := strings.TrimSpace(e.To)
	if to == "" || cmp.Or(e.Subject, e.Body) == "" {
		return approval.Action{}, errors.New("an email needs a recipient and something to say")
	}
	params := map[string]any{"body": e.Body}
	if e.Subject != "" {
		params["subject"] = e.Subject
	}
	return approval.Action{Type: "send_email", Counterparty: to, Params: params}, nil
}
