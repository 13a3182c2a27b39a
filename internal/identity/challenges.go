package identity

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const (
	challengeLife = 5 * time.Minute
	maxChallenges = 1024
)

// The purposes in signed messages.
const (
	purposeSignIn = "sign-in"
	purposeChange = "change"
	purposeEnrol  = "enrol"
)

// A subject is all that a challenge is about.
type subject struct {
	purpose string
	who     string
	hash    approval.Hash
}

type challenge struct {
	subject
	message []byte
	expires time.Time
	member  string // whom a new passkey is for
	spent   atomic.Bool
}

// challenges are kept by purpose, so that strangers who ask to sign in cannot crowd out the rest.
type challenges map[string]*lru.Cache[string, *challenge]

func newChallenges() challenges {
	c := challenges{}
	for _, purpose := range []string{purposeSignIn, purposeChange, purposeEnrol} {
		c[purpose], _ = lru.New[string, *challenge](maxChallenges) // fails only for a size below one
	}
	return c
}

func (c challenges) issue(now time.Time, about subject, member string) (message []byte) {
	expires := now.Add(challengeLife)
	message = approval.SignedMessage(about.purpose, about.who, about.hash, rand.Text(), expires)
	c[about.purpose].Add(encodeChallenge(message), &challenge{subject: about, message: message, expires: expires, member: member})
	return message
}

func encodeChallenge(message []byte) string {
	return base64.RawURLEncoding.EncodeToString(approval.Challenge(message))
}

// find returns the challenge that a browser answered, if it is about this and still open.
func (c challenges) find(now time.Time, answered string, about subject) (*challenge, error) {
	for _, issued := range c {
		switch found, ok := issued.Peek(answered); {
		case !ok:
		case found.subject != about:
			return nil, approval.ErrOtherMessage
		case now.Before(found.expires):
			return found, nil
		}
	}
	return nil, errStale
}

func (c *challenge) spend() error {
	if c.spent.Swap(true) {
		return errReplayed
	}
	return nil
}

// verify spends a challenge on an assertion, and returns the key that made it.
func (s *Service) verify(ctx context.Context, r roll, credential []byte, about subject) (*approval.Key, error) {
	a, err := r.parseAssertion(credential)
	if err != nil {
		return nil, err
	}
	asked, err := s.challenges.find(s.now(), a.challenge, about)
	if err != nil {
		return nil, err
	}
	if _, err := s.house.Guard().VerifySignature(ctx, asked.message, a.Signature); err != nil {
		return nil, err
	}
	return a.key, asked.spend()
}

// Countersign implements server.Browsers.
func (s *Service) Countersign(ctx context.Context, c server.Caller, summary string, request [32]byte, assertion string) error {
	r, err := s.roll(ctx)
	if err != nil {
		return err
	}
	about := subject{purposeChange, c.Member, sha256.Sum256(append(request[:], summary...))}
	if assertion == "" {
		keys := r.passkeys(c.Member, c.Origin)
		if len(keys) == 0 {
			return errNoPasskey
		}
		needed := server.Refuse(http.StatusPreconditionRequired, "signature_needed", "this needs your passkey")
		needed.Summary, needed.Options = summary, requestOptions(s.challenges.issue(s.now(), about, ""), c.Origin, keys)
		return needed
	}
	key, err := s.verify(ctx, r, []byte(assertion), about)
	if err != nil {
		return err
	}
	if key.User != c.Member {
		return errOthersKey
	}
	summary, _, _ = strings.Cut(summary, ": ") // what follows is the owner's own text, such as folders and payees
	return s.record(ctx, store.Entry{Kind: store.KindSigned, Member: c.Member, Type: store.Phrase(summary), ActionHash: about.hash[:]})
}
