package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/internal/testkit"
)

// program is Sotto as `make` builds it.
var program = sync.OnceValue(func() string {
	path := filepath.Join(machine.TempDir(), "sotto")
	if out, err := exec.Command("go", "build", "-o", path, "./cmd/sotto").CombinedOutput(); err != nil {
		machine.Fatalf("%v: %s", err, out)
	}
	return path
})

// An installation is the program with a home and a project of its own.
type installation struct {
	home, project string
	env           []string
}

func install() installation {
	dir := machine.TempDir()
	in := installation{home: filepath.Join(dir, "home"), project: filepath.Join(dir, "shop")}
	check(errors.Join(os.MkdirAll(filepath.Join(in.project, ".git"), 0o700), os.Mkdir(in.home, 0o700)))
	in.configure("")
	return in
}

func (in installation) configure(lines string) {
	check(os.WriteFile(filepath.Join(in.home, "config.yaml"), []byte("listen: 127.0.0.1:0\n"+lines), 0o600))
}

func (in installation) command(args ...string) *exec.Cmd {
	cmd := exec.Command(program(), args...)
	cmd.Dir, cmd.Env = in.project, append(append(os.Environ(), "SOTTO_HOME="+in.home, "SOTTO_MODELS="+testkit.ModelsDir()), in.env...)
	return cmd
}

func (in installation) output(input []byte, args ...string) ([]byte, error) {
	cmd := in.command(args...)
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("sotto %s: %w: %s", args[0], err, exit.Stderr)
	}
	return out, err
}

// A daemon is a running `sotto serve`.
type daemon struct {
	Socket, Address string
	Off             []string

	pid     int
	startup time.Duration
	acted   atomic.Int32
	stop    func()
}

// serve returns once the daemon is ready.
func (in installation) serve(flags ...string) *daemon {
	cmd := in.command(append([]string{"--json", "serve", "--exit-with-stdin"}, flags...)...)
	var log bytes.Buffer
	cmd.Stderr = &log
	stdin, lines, began := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe())), time.Now()
	check(cmd.Start())
	d := &daemon{pid: cmd.Process.Pid, stop: func() { _ = errors.Join(stdin.Close(), cmd.Wait()) }}
	for lines.Scan() {
		if !bytes.Contains(lines.Bytes(), []byte(`"event":"ready"`)) {
			continue
		}
		d.startup = time.Since(began)
		check(json.Unmarshal(lines.Bytes(), d))
		go func() {
			for lines.Scan() {
				if bytes.Contains(lines.Bytes(), []byte(`"event":"acted"`)) {
					d.acted.Add(1)
				}
			}
		}()
		return d
	}
	d.stop()
	machine.Fatalf("the daemon did not start: %s", &log)
	return nil
}
