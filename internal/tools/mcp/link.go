package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sotto/sotto/internal/child"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/localnet"
)

const maxAnswerBytes = 16 << 20

// A link is the way to a server.
type link struct {
	transport sdk.Transport
	cut       func()            // ends it at once, whatever the server does
	explain   func(error) error // words a failure to connect
}

func open(settings config.MCPServer) (*link, error) {
	if settings.URL != "" {
		return openAddress(settings)
	}
	return openProgram(settings)
}

func openProgram(settings config.MCPServer) (_ *link, err error) {
	program := exec.Command(settings.Command[0], settings.Command[1:]...)
	if _, err := exec.LookPath(settings.Command[0]); err != nil {
		return nil, err
	}
	if program.Env, err = environment(settings.Env); err != nil {
		return nil, err
	}
	if program.Dir, err = os.MkdirTemp("", "sotto-mcp-"); err != nil {
		return nil, err
	}
	group, endGroup, err := child.Group(program.Dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(program.Dir))
	}
	program.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	return &link{
		transport: &sdk.CommandTransport{Command: program, TerminateDuration: time.Second, MaxLineLength: maxAnswerBytes},
		cut:       sync.OnceFunc(endGroup),
		explain: func(error) error {
			return errors.New("its command ended, or does not speak MCP: run it by hand to see why")
		},
	}, nil
}

// environment holds what is named, and the two variables without which few programs start.
func environment(named []config.Variable) ([]string, error) {
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	for _, v := range named {
		if v.File != "" {
			var err error
			if v.Value, err = readSecret(v.File); err != nil {
				return nil, err
			}
		}
		env = append(env, v.Name+"="+v.Value)
	}
	return env, nil
}

func readSecret(path string) (string, error) {
	data, err := os.ReadFile(path)
	secret := strings.TrimSpace(config.PlainText(data))
	if err == nil && secret == "" {
		err = fmt.Errorf("%s is empty", path)
	}
	return secret, err
}

func openAddress(settings config.MCPServer) (_ *link, err error) {
	dialer := &net.Dialer{Timeout: 5 * time.Second}
	if settings.Unencrypted() {
		dialer = localnet.Dialer()
	}
	life, cut := context.WithCancel(context.Background())
	client := localnet.ClientVia(func(ctx context.Context, network, address string) (net.Conn, error) {
		if life.Err() != nil {
			return nil, net.ErrClosed
		}
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &cuttable{conn, context.AfterFunc(life, func() { _ = conn.Close() })}, nil
	})
	via := &bearer{next: client.Transport}
	if client.Transport = via; settings.TokenFile != "" {
		if via.token, err = readSecret(settings.TokenFile); err != nil {
			cut()
			return nil, err
		}
	}
	explain := func(err error) error {
		switch {
		case via.refused.Load():
			return errors.New("it wants a token, or rejects the one in token_file")
		case errors.Is(err, localnet.ErrOutside):
			return errors.New("its address is outside the house, and so must start with https")
		}
		return errors.New("its address cannot be reached, or does not speak MCP")
	}
	return &link{&sdk.StreamableClientTransport{Endpoint: settings.URL, HTTPClient: client, MaxEventSize: maxAnswerBytes}, cut, explain}, nil
}

// A cuttable connection closes with its link.
type cuttable struct {
	net.Conn
	forget func() bool
}

func (c *cuttable) Close() error {
	c.forget()
	return c.Conn.Close()
}

// A bearer adds the token to each request, and bounds each answer.
type bearer struct {
	next    http.RoundTripper
	token   string
	refused atomic.Bool
}

func (b *bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	if b.token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+b.token)
	}
	response, err := b.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden {
		b.refused.Store(true)
	}
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.LimitReader(response.Body, maxAnswerBytes), response.Body}
	return response, nil
}
