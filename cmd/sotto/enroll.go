package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/enrol/guide"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("enroll", "Household", "Add a member, or a voice, face or key to one. With no files, it guides you.", &enrollCommand{})
}

type enrollCommand struct {
	Name          string   `arg:"" help:"The member. Letter case does not matter."`
	Owner         bool     `xor:"role" help:"May ask for anything that the policy allows."`
	Child         bool     `xor:"role" help:"Requests that need proof go to an owner's phone."`
	SharePersonal *bool    `negatable:"" help:"Let other members hear what is merely personal."`
	Voice         []string `placeholder:"FILE" sep:"none" help:"A recording of their speech: WAV, FLAC or MP3. Repeat for more."`
	Face          []string `placeholder:"FILE" sep:"none" help:"A photo of them alone: JPEG or PNG. Repeat for more."`
	Key           string   `placeholder:"FILE" help:"Their device's P-256 public key, in PEM or DER."`
	Room          string   `help:"Whose microphone and camera to use when guided. The default is the first room."`
}

func (cmd *enrollCommand) Run(ctx context.Context, c *console) error {
	request := enrol.Request{Name: cmd.Name, SharesPersonal: cmd.SharePersonal}
	if cmd.Owner {
		request.Role = store.RoleOwner
	} else if cmd.Child {
		request.Role = store.RoleChild
	}
	if err := request.Check(); err != nil {
		return err
	}
	if err := request.ReadFiles(cmd.Voice, cmd.Face, cmd.Key); err != nil {
		return err
	}
	senses := enrol.NewSenses(model.Open())
	defer senses.Close()
	if request.IsEmpty() && isTerminal(c) {
		// Nobody should record in vain, to learn afterwards that the daemon is running.
		if err := withStore(ctx, daemonStopped, func(*store.Store) error { return nil }, func() error { return nil }); err != nil {
			return err
		}
		g, room, err := startGuide(ctx, c, cmd.Room)
		if err != nil {
			return err
		}
		if err := g.Fill(ctx, &request, senses, room); err != nil {
			return err
		}
	}
	enrolment, err := senses.Prepare(request)
	if err != nil {
		return err
	}
	save := func(s *store.Store) error {
		guarded, err := identity.Guarded(ctx, s)
		if err != nil {
			return err
		}
		keep := enrolment.Save
		if guarded {
			keep = enrolment.Hold
		}
		result, err := keep(ctx, s, time.Now())
		if err == nil {
			printEnrolled(c, result, approval.KeyID(request.Key), guarded)
		}
		return err
	}
	if request.IsEmpty() { // a change of role or sharing, which is no reason to create a home
		return withStore(ctx, daemonStopped, save, func() error { return enrol.ErrNothing })
	}
	return withStore(ctx, daemonStopped, save, nil)
}

func printEnrolled(c *console, r enrol.Result, keyID string, held bool) {
	record := fields{"member": r.Member.Name, "role": r.Member.Role, "changed": r.Parts, "shares_personal": r.Member.SharesPersonal}
	line := fmt.Sprintf("Enrolled %s (%s): %s.", r.Member.Name, r.Member.Role, strings.ReplaceAll(strings.Join(r.Parts, ", "), "_", " "))
	if held {
		record["waits_for_signature"] = true
		line = heldLine(r.Member.Name)
	}
	if keyID != "" {
		record["key_id"], line = keyID, line+" The key's id is "+keyID+"."
	}
	c.print(record, "%s", line)
}

func heldLine(name string) string {
	return "This enrolment of " + name + " waits for an owner's passkey: start Sotto, and sign it under Devices and keys."
}

func isTerminal(c *console) bool {
	file, ok := c.in.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func startGuide(ctx context.Context, c *console, roomName string) (*guide.Guide, config.Room, error) {
	h, err := home.Find()
	if err != nil {
		return nil, config.Room{}, err
	}
	settings, err := config.Load(h.ConfigFile)
	if err != nil {
		return nil, config.Room{}, err
	}
	for _, room := range settings.Rooms {
		if roomName == "" || store.SameName(room.Name, roomName) {
			return guide.New(ctx, c.in, c.err), room, nil
		}
	}
	return nil, config.Room{}, fmt.Errorf("there is no room called %q in %s", roomName, h.ConfigFile)
}
