package notify

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/localnet"
)

// Ntfy is a topic on an ntfy server.
type Ntfy struct {
	Server string `json:"server" maxLength:"300"`
	Topic  string `json:"topic" maxLength:"300"`
	Token  string `json:"token,omitempty" maxLength:"300"`
}

var (
	topicPattern = lazy.Regexp(`^[-\w]{1,64}$`)
	tokenPattern = lazy.Regexp(`^[!-~]*$`)

	// Plain HTTP would show the topic and the token, so it stays inside the house.
	ntfyReach = map[string]reach{"http": localnet.Inside, "https": publicOrOwn}
)

// checked returns the topic as it is kept, or says what to change.
func (n Ntfy) checked() (Ntfy, error) {
	n = Ntfy{strings.TrimRight(strings.TrimSpace(n.Server), "/"), strings.TrimSpace(n.Topic), strings.TrimSpace(n.Token)}
	u, err := url.Parse(n.Server)
	switch {
	case err != nil || ntfyReach[u.Scheme] == nil || u.Hostname() == "" || u.User != nil || strings.ContainsAny(n.Server, "?#"):
		return n, errors.New("the server must look like https://ntfy.sh")
	case !ntfyReach[u.Scheme].admits(u):
		return n, errors.New("the server must be in the house, or on the internet with https")
	case !topicPattern().MatchString(n.Topic):
		return n, errors.New("a topic is 1 to 64 letters, digits, dashes and underscores")
	case !tokenPattern().MatchString(n.Token):
		return n, errors.New("an access token looks like tk_ followed by letters and digits")
	}
	n.Server = u.String()
	return n, nil
}

func (n Ntfy) send(ctx context.Context, link string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, n.Server+"/"+n.Topic, strings.NewReader(Line))
	if err != nil {
		return withoutURL(err)
	}
	request.Header.Set("X-Title", title)
	request.Header.Set("X-Priority", "high")
	request.Header.Set("X-Click", link)
	if n.Token != "" {
		request.Header.Set("Authorization", "Bearer "+n.Token)
	}
	client := ntfyReach[request.URL.Scheme].client()
	defer client.CloseIdleConnections()
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("the ntfy server could not be reached: %w", withoutURL(err))
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return nil
	case http.StatusUnauthorized, http.StatusForbidden:
		return errors.New("the ntfy server wants an access token that may write to this topic")
	}
	return fmt.Errorf("the ntfy server answered with status %d", response.StatusCode)
}
