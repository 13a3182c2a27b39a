package practice

import (
	"cmp"
	"context"
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

// A Mail is one message.
type Mail struct {
	From    string `yaml:"from"`
	To      string `yaml:"to"`
	Subject string `yaml:"subject"`
	Body    string `yaml:"body"`
}

// A Mailbox holds mail to read, and keeps what is sent. It is safe for concurrent use.
type Mailbox struct {
	received []Mail
	mu       sync.Mutex
	sent     []Mail
}

// NewMailbox fills a mailbox.
func NewMailbox(received []Mail) *Mailbox { return &Mailbox{received: slices.Clone(received)} }

// Known tells whether a contact is in the address book.
// Having written to the mailbox does not count: anyone can do that.
func (*Mailbox) Known(contact string) bool { return house.IsPracticeContact(contact) }

// Sent lists what has been sent.
func (m *Mailbox) Sent() []Mail {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.sent)
}

// Handles accepts mail.read and send_email.
func (*Mailbox) Handles(actionType string) bool {
	return actionType == "mail.read" || actionType == "send_email"
}

// Run reads the mail, or sends the subject and body among the parameters to the counterparty.
func (m *Mailbox) Run(_ context.Context, call tools.Call) (tools.Result, error) {
	a := call.Action
	if a.Type == "mail.read" {
		return m.read(), nil
	}
	subject, _ := a.Params["subject"].(string)
	body, _ := a.Params["body"].(string)
	if a.Type != "send_email" || a.Counterparty == "" || subject+body == "" {
		return tools.Result{}, tools.Failf("Nothing was sent: an email needs a recipient and something to say.")
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sent = append(m.sent, Mail{From: call.Member, To: a.Counterparty, Subject: subject, Body: body})
	return tools.Result{Say: "Sent to " + a.Counterparty + " from the practice mailbox.", Sources: []privacy.Source{privacy.Email}}, nil
}

const mostReadAloud = 3

func (m *Mailbox) read() tools.Result {
	result := tools.Result{Sources: []privacy.Source{privacy.Email}, Lookup: true}
	if len(m.received) == 0 {
		result.Say, result.Content = "You have no mail.", "There is no mail."
		return result
	}
	said := []string{fmt.Sprintf("You have %d emails.", len(m.received))}
	if len(m.received) == 1 {
		said[0] = "You have one email."
	}
	var content []string
	for i, message := range m.received {
		content = append(content, fmt.Sprintf("From: %s\nSubject: %s\n\n%s", message.From, message.Subject, message.Body))
		if i < mostReadAloud {
			said = append(said, "From "+sender(message.From)+":", ended(message.Subject), ended(message.Body))
		}
	}
	if more := len(m.received) - mostReadAloud; more > 0 {
		said = append(said, fmt.Sprintf("And %d more.", more))
	}
	result.Say = strings.Join(strings.Fields(strings.Join(said, " ")), " ")
	result.Content, result.Origin = strings.Join(content, "\n\n"), "an email"
	return result
}

func sender(from string) string {
	if address, err := mail.ParseAddress(from); err == nil {
		return cmp.Or(address.Name, address.Address)
	}
	return cmp.Or(from, "an unknown sender")
}

// ended makes a sentence of a text.
func ended(text string) string {
	if text = strings.TrimSpace(text); text == "" || strings.ContainsAny(text[len(text)-1:], ".!?") {
		return text
	}
	return text + "."
}
