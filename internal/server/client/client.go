// Package client calls the daemon over its socket.
package client

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"syscall"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/localnet"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/server/socket"
)

// ErrNotRunning means that no daemon answers.
var ErrNotRunning = errors.New("the daemon is not running; start it with `sotto serve`")

// A Client signs each request if it has a key.
type Client struct {
	Key  *ecdsa.PrivateKey
	http *http.Client
}

// New returns a client of the daemon at a socket.
func New(path string) *Client {
	return &Client{http: localnet.ClientVia(func(ctx context.Context, _, _ string) (net.Conn, error) { return socket.Dial(ctx, path) })}
}

// Get reads a path into out.
func (c *Client) Get(ctx context.Context, path string, out any) error {
	return c.call(ctx, http.MethodGet, path, nil, out)
}

// Post sends in to a path, and reads the answer into out unless that is nil.
func (c *Client) Post(ctx context.Context, path string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, path, body, out)
}

func (c *Client) call(ctx context.Context, method, path string, body []byte, out any) error {
	authorization, err := c.sign(ctx, method, path, body)
	if err != nil {
		return err
	}
	response, err := c.send(ctx, method, path, body, authorization)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		problem := &server.Problem{Detail: response.Status}
		_ = json.NewDecoder(response.Body).Decode(problem) // the status will do
		return problem
	}
	if out == nil {
		return nil
	}
	return json.NewDecoder(response.Body).Decode(out)
}

func (c *Client) sign(ctx context.Context, method, path string, body []byte) (authorization string, err error) {
	if c.Key == nil {
		return "", nil
	}
	challenge, err := c.send(ctx, http.MethodHead, path, nil, server.SignatureScheme)
	if err != nil {
		return "", err
	}
	defer challenge.Body.Close()
	nonce := strings.TrimPrefix(challenge.Header.Get("WWW-Authenticate"), server.SignatureScheme+" ")
	signature, err := approval.Sign(c.Key, server.RequestMessage(method, path, body, nonce))
	return strings.Join([]string{server.SignatureScheme, nonce, signature.KeyID, base64.RawURLEncoding.EncodeToString(signature.DER)}, " "), err
}

func (c *Client) send(ctx context.Context, method, path string, body []byte, authorization string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://localhost"+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	response, err := c.http.Do(request)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		return nil, ErrNotRunning
	}
	return response, err
}
