package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
)

const shortReply = "Your code is 482913, and the bus leaves in ten minutes."

var longText = strings.Repeat("The bus leaves in ten minutes, and the train an hour later. ", 1000)

// time adds a row for a call that has no peer and no target.
func (t *table) time(what string, callsPerRound int, call func() error) {
	t.figure(what, must(medians(inGo(make([]struct{}, callsPerRound), func(struct{}) error { return call() })))[0])
}

func contains(out []byte, want string, times int) error {
	if found := bytes.Count(out, []byte(want)); found != times {
		return fmt.Errorf("the answer has %s %d times, not %d: %.200s", want, found, times, out)
	}
	return nil
}

func benchCLI(results *table) error {
	sotto := install()
	rows := func(text string) []byte {
		var lines []byte
		for i := range 1000 {
			lines = fmt.Appendf(lines, `{"id":"%d","text":%q}`+"\n", i, text)
		}
		return lines
	}
	for _, run := range []struct {
		what, want string
		input      []byte
		args       []string
	}{
		{"sotto check, a sentence", `"level"`, nil, []string{"check", shortReply}},
		{"sotto check, 60 KB", `"level"`, nil, []string{"check", longText}},
		{"sotto check --jsonl, 1,000 rows", `"level"`, rows(shortReply), []string{"check", "--jsonl"}},
		{"sotto understand, a command", "light.kitchen", nil, []string{"understand", "dim the kitchen lights"}},
		{"sotto understand --jsonl, 1,000 rows", "light.kitchen", rows("dim the kitchen lights"), []string{"understand", "--jsonl"}},
	} {
		results.time(run.what, 1, func() error {
			out, err := sotto.output(run.input, slices.Concat([]string{"--json"}, run.args)...)
			if err != nil {
				return err
			}
			return contains(out, run.want, max(1, bytes.Count(run.input, []byte("\n"))))
		})
	}
	return nil
}

func benchAPI(results *table) error {
	sotto := install()
	token := strings.TrimSpace(string(must(sotto.output(nil, "token", "create", "bench"))))
	d := sotto.serve("--guard-only")
	defer d.stop()
	socket := &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", d.Socket)
	}}
	for _, way := range []struct {
		name string
		http.RoundTripper
	}{{"the socket", socket}, {"HTTP", &http.Transport{}}} {
		for _, text := range []string{shortReply, longText} {
			body := must(json.Marshal(map[string]string{"text": text, "room": "others"}))
			results.time(fmt.Sprintf("A check over %s, %d bytes", way.name, len(text)), 10, func() error {
				request := must(http.NewRequestWithContext(ctx, http.MethodPost, "http://"+d.Address+"/v1/check", bytes.NewReader(body)))
				request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
				response, err := way.RoundTrip(request)
				if err != nil {
					return err
				}
				defer func() { _ = response.Body.Close() }()
				return contains(must(io.ReadAll(response.Body)), `"level"`, 1)
			})
		}
	}
	return nil
}
