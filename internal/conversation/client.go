package conversation

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"

	"github.com/sotto/sotto/internal/localnet"
)

const (
	maxReplyBytes  = 1 << 20
	maxStreamBytes = 16 << 20 // the reply with its framing
	maxReplyTokens = 512      // over two minutes of speech
)

var errReplyTooLong = fmt.Errorf("the language model's reply is %w: the limit is 1 MiB", ErrTooLong)

// A Client is a Model on an OpenAI-compatible server.
type Client struct {
	api   *openai.Client
	model string
	// The first token may wait for the server to load a model and read the prompt.
	firstToken, nextToken, whole time.Duration
}

// NewClient returns a client for a server on loopback or a private address. An address without a path gets /v1.
func NewClient(url, model, key string) (*Client, error) {
	base, err := localnet.CheckURL(strings.TrimSpace(url))
	if err != nil {
		return nil, fmt.Errorf("language model: %w", err)
	}
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/chat/completions")
	if base.Path == "" {
		base.Path = "/v1"
	}
	return NewClientVia(localnet.Client(), base.String(), model, key), nil
}

// NewClientVia is NewClient over an HTTP client from localnet, such as one for a Unix socket.
func NewClientVia(via *http.Client, url, model, key string) *Client {
	config := openai.DefaultConfig(strings.TrimSpace(key))
	config.BaseURL, config.HTTPClient = url, boundedBodies{via}
	return &Client{
		api: openai.NewClientWithConfig(config), model: model,
		firstToken: time.Minute, nextToken: 15 * time.Second, whole: 3 * time.Minute,
	}
}

type boundedBodies struct{ client *http.Client }

func (b boundedBodies) Do(request *http.Request) (*http.Response, error) {
	response, err := b.client.Do(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxStreamBytes)
	}
	return response, err
}

// Stream implements Model.
func (c *Client) Stream(ctx context.Context, request Request, text func(string)) (Completion, error) {
	ctx, stop := context.WithTimeoutCause(ctx, c.whole, ErrStalled)
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(c.firstToken, func() { cancel(ErrStalled) })
	defer stall.Stop()

	stream, err := c.api.CreateChatCompletionStream(ctx, c.wireRequest(request))
	if err != nil {
		return Completion{}, explain(ctx, err)
	}
	defer func() { _ = stream.Close() }()

	var reply streamedReply
	for {
		chunk, err := stream.Recv()
		if errors.Is(err, io.EOF) && reply.finish != "" {
			return reply.completion(), nil
		} else if err != nil {
			return Completion{}, explain(ctx, err)
		}
		before := reply.size
		words := reply.add(chunk)
		if reply.size > maxReplyBytes {
			return Completion{}, errReplyTooLong
		}
		if reply.size > before { // pings and empty chunks are no progress
			stall.Stop()
			if words != "" {
				text(words)
			}
			stall.Reset(c.nextToken)
		}
	}
}

func (c *Client) wireRequest(request Request) openai.ChatCompletionRequest {
	tokens := maxReplyTokens
	if request.Purpose == Priming {
		tokens = 1
	}
	wire := openai.ChatCompletionRequest{
		Model: c.model, MaxTokens: tokens, Temperature: 0.6,
		// Thinking off: Ollama reads the first, llama.cpp and vLLM the second.
		ReasoningEffort:    "none",
		ChatTemplateKwargs: map[string]any{"enable_thinking": false},
	}
	for _, m := range request.Messages {
		message := openai.ChatCompletionMessage{Role: string(m.Role), Content: m.Content, ToolCallID: m.CallID}
		for _, call := range m.Calls {
			message.ToolCalls = append(message.ToolCalls, openai.ToolCall{
				ID: call.ID, Type: openai.ToolTypeFunction,
				Function: openai.FunctionCall{Name: call.Name, Arguments: call.Arguments},
			})
		}
		wire.Messages = append(wire.Messages, message)
	}
	for _, tool := range request.Tools {
		wire.Tools = append(wire.Tools, openai.Tool{
			Type:     openai.ToolTypeFunction,
			Function: &openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters},
		})
	}
	return wire
}

// explain names a failure without the server's own words, which may quote the prompt.
func explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errReplyTooLong
	}
	if errors.Is(err, localnet.ErrRedirect) {
		return fmt.Errorf("%w: %w", ErrUnavailable, localnet.ErrRedirect)
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("%w: %w", ErrUnavailable, network)
	}
	if refusal, ok := errors.AsType[*openai.APIError](err); ok && overflows(refusal) {
		return ErrOverflow
	}
	switch status := statusOf(err); status {
	case 0:
		return fmt.Errorf("%w: its reply broke off or was no chat stream", ErrUnavailable)
	case http.StatusServiceUnavailable:
		return ErrLoading
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Errorf("%w: the server refused the API key", ErrUnavailable)
	case http.StatusNotFound:
		return fmt.Errorf("%w: the server knows no such address or model", ErrUnavailable)
	default:
		return fmt.Errorf("%w: the server answered %d %s", ErrUnavailable, status, http.StatusText(status))
	}
}

// overflows knows llama.cpp's words, and those of the servers that follow OpenAI's.
func overflows(refusal *openai.APIError) bool {
	return refusal.HTTPStatusCode == http.StatusBadRequest &&
		(refusal.Type == "exceed_context_size_error" || strings.Contains(refusal.Message, "context length"))
}

func statusOf(err error) int {
	if refusal, ok := errors.AsType[*openai.RequestError](err); ok {
		return refusal.HTTPStatusCode
	}
	if refusal, ok := errors.AsType[*openai.APIError](err); ok {
		return refusal.HTTPStatusCode
	}
	return 0
}
