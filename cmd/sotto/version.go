package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

// scripts/dist.sh sets these. Any other build has what Go recorded.
var release, commit string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(release, info.Main.Version)
	}
	return "(unknown)"
}

type versionFlag bool

// BeforeReset answers before kong asks for a command.
func (versionFlag) BeforeReset(app *kong.Kong) error {
	built := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			built[setting.Key] = setting.Value
		}
	}
	line := "sotto " + version()
	if revision := cmp.Or(commit, built["vcs.revision"]); revision != "" {
		line += ", commit " + revision
	}
	line += fmt.Sprintf(", %s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if built["CGO_ENABLED"] == "0" {
		line += ", without cgo: it cannot hear, see or speak"
	}
	_, err := fmt.Fprintln(app.Stdout, line)
	app.Exit(0)
	return err
}
