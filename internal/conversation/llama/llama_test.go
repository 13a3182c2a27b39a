package llama_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/conversation/llama"
	"github.com/sotto/sotto/internal/localnet"
	"github.com/sotto/sotto/internal/testkit"
)

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	if !testkit.Eventually(done) {
		t.Fatal("gave up waiting until " + what)
	}
}

func start(t *testing.T, program, file string) *llama.Server {
	t.Helper()
	server, err := llama.Start(t.Context(), llama.Options{Program: program, ModelFile: file})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

// observed wraps the program so that each launch leaves its process id and socket behind.
// One thread keeps it responsive beside other tests.
func observed(t *testing.T, program string) (wrapper string, last func() (pid int, socket string)) {
	wrapper = filepath.Join(t.TempDir(), "llama-server")
	script := fmt.Sprintf("#!/bin/sh\nprintf '%%s\\n' $$ \"$@\" >\"$0.launch\"\nexec '%s' \"$@\" --threads 1\n", program)
	if err := os.WriteFile(wrapper, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return wrapper, func() (int, string) {
		launch, _ := os.ReadFile(wrapper + ".launch")
		first, rest, _ := strings.Cut(string(launch), "\n")
		_, rest, _ = strings.Cut(rest, "--host\n")
		socket, _, _ := strings.Cut(rest, "\n")
		pid, err := strconv.Atoi(first)
		if err != nil {
			t.Fatal(err)
		}
		return pid, socket
	}
}

var question = conversation.Request{Messages: []conversation.Message{
	{Role: conversation.System, Content: "Answer in one word."},
	{Role: conversation.User, Content: "What is the capital of France?"},
}}

func TestRealServer(t *testing.T) {
	program, file := testkit.LanguageModel(t)
	wrapper, last := observed(t, program)
	server := start(t, wrapper, file)
	model := server.Model()
	if _, err := model.Stream(t.Context(), question, func(string) {}); !errors.Is(err, conversation.ErrLoading) {
		t.Errorf("while loading: %v", err)
	}
	await(t, "it has loaded", func() bool { return !errors.Is(server.Ready(), conversation.ErrLoading) })

	chats(t, model)

	huge := conversation.Request{Messages: []conversation.Message{{Role: conversation.User, Content: strings.Repeat("owl 7 ", 5000)}}}
	if _, err := model.Stream(t.Context(), huge, func(string) {}); !errors.Is(err, conversation.ErrOverflow) {
		t.Errorf("past its context: %v", err)
	}

	pid, socket := last()
	if dir, err := os.Stat(filepath.Dir(socket)); err != nil || dir.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder is not private: %v, %v", dir, err)
	}
	via := localnet.ClientVia(func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	})
	refusesWithoutKey(t, via)

	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	await(t, "its death is noticed", func() bool { return errors.Is(server.Ready(), conversation.ErrUnavailable) })
	await(t, "it is back", func() bool { return server.Ready() == nil })
	chats(t, model)

	pid, newSocket := last()
	server.Close()
	if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("the process outlived Close: %v", err)
	}
	for _, socket := range []string{socket, newSocket} {
		if _, err := os.Stat(filepath.Dir(socket)); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("the socket's folder is left: %v", err)
		}
	}
	if _, err := model.Stream(t.Context(), question, func(string) {}); !errors.Is(err, conversation.ErrUnavailable) {
		t.Errorf("after Close: %v", err)
	}
}

// chats interrupts after the first clause, since the tiny model rambles.
func chats(t *testing.T, model conversation.Model) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var said string
	_, err := conversation.NewGuest(model, "Jarvis").Reply(ctx, "What is the capital of France?", func(clause string) {
		said = clause
		cancel()
	})
	if said == "" || err != nil && !errors.Is(err, context.Canceled) { // a reply of one clause is over before it can be cut
		t.Fatalf("said %q, %v", said, err)
	}
}

func refusesWithoutKey(t *testing.T, via *http.Client) {
	defer via.CloseIdleConnections()
	for _, key := range []string{"", "wrong"} {
		_, err := conversation.NewClientVia(via, "http://localhost/v1", "local", key).Stream(t.Context(), question, func(string) {})
		if err == nil || !strings.Contains(err.Error(), "refused the API key") {
			t.Errorf("key %q: %v", key, err)
		}
	}
}

func TestDamagedModelGivesTheCause(t *testing.T) {
	program, file := testkit.Program(t, "llama-server"), filepath.Join(t.TempDir(), "damaged.gguf")
	if err := os.WriteFile(file, []byte("not a model"), 0o600); err != nil {
		t.Fatal(err)
	}
	server := start(t, program, file)
	await(t, "it has failed", func() bool { return !errors.Is(server.Ready(), conversation.ErrLoading) })
	if err := server.Ready(); !errors.Is(err, conversation.ErrUnavailable) || !strings.Contains(err.Error(), "damaged.gguf") {
		t.Errorf("got %v", err)
	}
}

func TestMissingFilesAreRefusedAtOnce(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	for _, o := range []llama.Options{{Program: missing, ModelFile: os.Args[0]}, {Program: os.Args[0], ModelFile: missing}} {
		if _, err := llama.Start(t.Context(), o); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%v: %v", o, err)
		}
	}
}
