package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/server/client"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("device", "Run", "Stand in for a phone, with a software key. Whoever can read the key file is that member.", &deviceCommand{})
}

type deviceCommand struct {
	Key  string `help:"The private key file. Deny and the buttons that switch things off need none." placeholder:"FILE" env:"SOTTO_DEVICE_KEY"`
	Room string `help:"The room; by default the first."`

	Keygen  deviceKeygen  `cmd:"" help:"Make a new key file, to enrol with 'sotto enroll NAME --key FILE'."`
	Waiting deviceWaiting `cmd:"" help:"Show each request that this key may allow."`
	Allow   deviceAllow   `cmd:"" help:"Sign one request."`
	Deny    deviceDeny    `cmd:"" help:"Refuse one request."`
	Inbox   deviceInbox   `cmd:"" help:"Show the replies that were kept from the room."`
	Unlock  deviceUnlock  `cmd:"" help:"Take authority in a room for 15 minutes."`
	Say     deviceSay     `cmd:"" help:"Type a turn. The room speaks the answer."`
	Press   devicePress   `cmd:"" help:"Press listen, pause, mic_off, secure_on, secure_off or stop."`
}

func (d *deviceCommand) connect() (*client.Client, error) {
	daemon, err := connect()
	if err == nil && d.Key != "" {
		daemon.Key, err = enrol.ReadPrivateKey(d.Key)
	}
	return daemon, err
}

func (d *deviceCommand) get(ctx context.Context, path string, out any) error {
	daemon, err := d.connect()
	if err != nil {
		return err
	}
	return daemon.Get(ctx, "/v1/house/"+path, out)
}

func (d *deviceCommand) post(ctx context.Context, c *console, path string, in any, done string) error {
	daemon, err := d.connect()
	if err == nil {
		err = daemon.Post(ctx, "/v1/house/"+path, in, nil)
	}
	if err == nil {
		c.print(fields{"ok": true}, "%s", done)
	}
	return err
}

// waiting works out each hash from the action that is shown, so that nothing else can be signed.
func (d *deviceCommand) waiting(ctx context.Context) (requests []approval.Request, err error) {
	var list []server.Waiting
	if err := d.get(ctx, "waiting", &list); err != nil {
		return nil, err
	}
	for _, w := range list {
		r := approval.Request{ID: w.ID, Asker: w.Asker, Reason: w.Reason, Nonce: w.Nonce, Expires: w.Expires}
		if err := json.Unmarshal(w.Action, &r.Action); err != nil {
			return nil, err
		}
		if r.Hash, err = r.Action.Hash(); err != nil {
			return nil, err
		}
		requests = append(requests, r)
	}
	return requests, nil
}

type deviceKeygen struct{}

func (deviceKeygen) Run(d *deviceCommand, c *console) error {
	if d.Key == "" {
		return errors.New("name the new file with --key")
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(d.Key, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(pem.Encode(file, &pem.Block{Type: "PRIVATE KEY", Bytes: der}), file.Close()); err != nil {
		return err
	}
	c.print(fields{"file": d.Key, "key_id": approval.KeyID(&key.PublicKey)},
		"Wrote %s. It is a software key: whoever can read it is the member who enrols it.", d.Key)
	return nil
}

type deviceWaiting struct{}

func (deviceWaiting) Run(ctx context.Context, d *deviceCommand, c *console) error {
	requests, err := d.waiting(ctx)
	for _, r := range requests {
		record := fields{"id": r.ID, "action": r.Action, "asker": r.Asker, "reason": r.Reason, "expires": r.Expires}
		if isAgents(r) {
			c.print(record, "%s  %s, until %s\n%s", r.ID, r.Action.Type, r.Expires.Local().Format(time.TimeOnly), showCall(r))
			continue
		}
		c.print(record,
			"%s  %s\n  asked by %s in the %s, source %s; until %s. %s",
			r.ID, r.Action.Describe(), r.Asker.User, r.Asker.Room, r.Action.Source, r.Expires.Local().Format(time.TimeOnly), r.Reason)
	}
	if err == nil && len(requests) == 0 {
		c.note("Nothing is waiting.")
	}
	return err
}

type deviceAllow struct {
	ID    string     `arg:"" help:"The request's id, or its first six characters or more."`
	Scope desk.Scope `enum:"once,run,project" default:"once" help:"For a coding agent's call: once, for this run, or always in this project."`
}

func (a deviceAllow) Run(ctx context.Context, d *deviceCommand, c *console) error {
	requests, err := d.waiting(ctx)
	if err != nil {
		return err
	}
	requests = slices.DeleteFunc(requests, func(r approval.Request) bool { return len(a.ID) < 6 || !strings.HasPrefix(r.ID, a.ID) })
	if len(requests) != 1 {
		return fmt.Errorf("%q names no single request that waits for this key", a.ID)
	}
	key, err := enrol.ReadPrivateKey(d.Key)
	if err != nil {
		return err
	}
	r := requests[0]
	if a.Scope != desk.Once {
		if r, err = d.widen(ctx, r, a.Scope); err != nil {
			return err
		}
	}
	signature, err := approval.Sign(key, r.Message())
	if err != nil {
		return err
	}
	done := "Allowed: " + r.Action.Describe() + "."
	if isAgents(r) {
		done = "Allowed " + scopeWords[a.Scope] + ":\n" + showCall(r)
	}
	return d.post(ctx, c, "waiting/"+r.ID+"/allow", signature, done)
}

type deviceDeny struct {
	ID     string `arg:"" help:"The request's id."`
	Reason string `help:"What to tell the coding agent that asked."`
}

func (a deviceDeny) Run(ctx context.Context, d *deviceCommand, c *console) error {
	return d.post(ctx, c, "waiting/"+url.PathEscape(a.ID)+"/deny", server.Denial{Reason: a.Reason}, "Denied.")
}

type deviceInbox struct{}

func (deviceInbox) Run(ctx context.Context, d *deviceCommand, c *console) error {
	var messages []store.Message
	err := d.get(ctx, "inbox", &messages)
	printInbox(c, messages)
	return err
}

func printInbox(c *console, messages []store.Message) {
	for _, message := range messages {
		c.print(message, "%s  %s", message.Time.Local().Format(time.DateTime), message.Text)
	}
}

type deviceUnlock struct{}

func (deviceUnlock) Run(ctx context.Context, d *deviceCommand, c *console) error {
	return d.post(ctx, c, "unlock", server.Unlock{Room: d.Room}, "You hold authority for 15 minutes.")
}

type deviceSay struct {
	Text string `arg:""`
}

func (a deviceSay) Run(ctx context.Context, d *deviceCommand, c *console) error {
	return d.post(ctx, c, "type", server.Typed{Room: d.Room, Text: a.Text}, "Sent.")
}

type devicePress struct {
	Button string `arg:""`
}

func (a devicePress) Run(ctx context.Context, d *deviceCommand, c *console) error {
	return d.post(ctx, c, "press", server.Press{Room: d.Room, Button: a.Button}, "Pressed.")
}
