package notify

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	webpush "github.com/SherClockHolmes/webpush-go"
)

const (
	pushKeySetting = "push key"
	pushLifetime   = 3600 // seconds for which a push service keeps a notice for a phone that is offline

	// Push services want a contact for the sender. The project's page says nothing of the household.
	contact = "https://github.com/sotto/sotto"
)

var errGone = errors.New("the browser has ended its subscription")

// A Subscription is where one browser takes Web Push.
type Subscription struct {
	Endpoint string       `json:"endpoint" maxLength:"2000"`
	Keys     webpush.Keys `json:"keys"`
}

func (s Subscription) check() error {
	if u, err := url.Parse(s.Endpoint); err != nil || u.Scheme != "https" || !reach(public).admits(u) {
		return errors.New("a push endpoint must be a public https address")
	}
	decode := func(key string) []byte {
		raw, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(key, "="))
		if err != nil {
			return nil
		}
		return raw
	}
	if _, err := ecdh.P256().NewPublicKey(decode(s.Keys.P256dh)); err != nil || len(decode(s.Keys.Auth)) != 16 {
		return errors.New("the subscription's keys are not those of Web Push")
	}
	return nil
}

// A pushKey is the VAPID key by which push services know this Sotto.
type pushKey struct{ Private, Public string }

func loadPushKey(ctx context.Context, s Settings) (key pushKey, err error) {
	if found, err := s.Setting(ctx, pushKeySetting, &key); found || err != nil {
		return key, err
	}
	if key.Private, key.Public, err = webpush.GenerateVAPIDKeys(); err != nil {
		return key, err
	}
	return key, s.PutSetting(ctx, pushKeySetting, key)
}

func (n *Notifier) push(ctx context.Context, to Subscription, link string) error {
	notice, err := json.Marshal(map[string]string{"title": title, "body": Line, "url": link})
	if err != nil {
		return err
	}
	response, err := webpush.SendNotificationWithContext(ctx, notice, (*webpush.Subscription)(&to), &webpush.Options{
		HTTPClient: n.pushClient, Subscriber: contact, VAPIDPublicKey: n.key.Public, VAPIDPrivateKey: n.key.Private,
		TTL: pushLifetime, Urgency: webpush.UrgencyHigh,
	})
	if err != nil {
		return fmt.Errorf("the push service could not be reached: %w", withoutURL(err))
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusNotFound || status == http.StatusGone:
		return errGone
	case status/100 != 2:
		return fmt.Errorf("the push service answered with status %d", status)
	}
	return nil
}
