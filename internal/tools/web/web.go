// Package web lets an owner's conversation search the web through SearXNG, and read public pages.
package web

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/sotto/sotto/internal/localnet"
	"github.com/sotto/sotto/internal/tools"
)

const (
	maxBodyBytes = 4 << 20 // once unpacked
	timeLimit    = 15 * time.Second
)

// transport uses no proxy, and keeps no connection: each request's address is judged anew.
func transport(dialer *net.Dialer) *http.Transport {
	return &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10, ForceAttemptHTTP2: true}
}

// An answer is a response, with as much of its body as may be read.
type answer struct {
	status      int
	contentType string
	address     *url.URL // after redirects
	body        []byte
}

func get(ctx context.Context, client *http.Client, address *url.URL, accept string) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return answer{}, err
	}
	request.Header = http.Header{"Accept": {accept}, "Accept-Language": {"en"}, "User-Agent": {"Mozilla/5.0 (compatible; Sotto)"}}
	response, err := client.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	if response.Request != nil {
		address = response.Request.URL
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes))
	return answer{response.StatusCode, response.Header.Get("Content-Type"), address, body}, err
}

// failure words an error without its text, which holds the address and may hold the server's words.
func failure(err error, what string) error {
	if own, ok := errors.AsType[*tools.Failure](err); ok {
		return own
	}
	switch {
	case errors.Is(err, localnet.ErrNotPublic):
		return tools.Failf("I only read pages on the public web, and that address leads somewhere else.")
	case errors.Is(err, context.DeadlineExceeded):
		return tools.Failf("The %s took too long.", what)
	}
	return tools.Failf("I couldn't reach the %s.", what)
}
