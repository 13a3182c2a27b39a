// Command sotto is a voice assistant that knows who is asking and who else can hear.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	_ "github.com/sotto/sotto/cmd/sotto/early" // answers `sotto hook` before main is reached
)

// commands is filled by each command's own file.
var commands []kong.Option

// register adds a command. Its Run method may take a context.Context and a *console.
func register(name, group, help string, command any) {
	commands = append(commands, kong.DynamicCommand(name, help, group, command))
}

// errReported ends a command with status 1 when its output has already said what went wrong.
var errReported = errors.New("failed")

func main() { os.Exit(run()) }

type globalFlags struct {
	JSON    bool        `help:"Print one JSON object a line."`
	Version versionFlag `help:"Print the version and commit."`
}

func newParser(ctx context.Context, more ...kong.Option) (*kong.Kong, *globalFlags) {
	var flags globalFlags
	return kong.Must(&flags, slices.Concat(commands, []kong.Option{
		kong.Name("sotto"),
		kong.Description("A voice assistant that knows who is asking and who else can hear."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
	}, more)...), &flags
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser, flags := newParser(ctx)
	parsed, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	out := &console{json: flags.JSON, in: os.Stdin, out: os.Stdout, err: os.Stderr}
	err = parsed.Run(out)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		out.fail(err)
	}
	return 1
}

func (c *console) fail(err error) {
	if c.json {
		c.print(map[string]string{"error": err.Error()}, "")
	}
	c.note("%s", fmt.Sprint("sotto: ", err))
}
