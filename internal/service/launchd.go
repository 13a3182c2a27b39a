package service

import (
	"context"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/agents/hosts"
	"github.com/sotto/sotto/internal/home"
)

const label = "io.github.sotto.sotto"

// Without ProcessType, launchd throttles the processor and the disk.
const plistText = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>Label</key><string>%s</string>
	<key>ProgramArguments</key>
	<array>
%s	</array>
	<key>EnvironmentVariables</key>
	<dict>
%s	</dict>
	<key>RunAtLoad</key><true/>
	<key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
	<key>ProcessType</key><string>Interactive</string>
	<key>Umask</key><integer>63</integer>
	<key>StandardOutPath</key><string>%[4]s</string>
	<key>StandardErrorPath</key><string>%[4]s</string>
</dict>
</plist>
`

// LogFile takes the output of a daemon that has no journal.
func LogFile(h home.Home) string { return filepath.Join(h.DataDir, "daemon.log") }

func launchAgent(c Command, h home.Home) (Service, error) {
	dir, err := os.UserHomeDir()
	if err != nil {
		return Service{}, err
	}
	var arguments, env strings.Builder
	for _, word := range append([]string{c.Program}, c.arguments()...) {
		fmt.Fprintf(&arguments, "\t\t<string>%s</string>\n", html.EscapeString(word))
	}
	for _, variable := range c.Env {
		name, value, _ := strings.Cut(variable, "=")
		fmt.Fprintf(&env, "\t\t<key>%s</key><string>%s</string>\n", name, html.EscapeString(value))
	}
	file := filepath.Join(dir, "Library", "LaunchAgents", label+".plist")
	session := fmt.Sprint("gui/", os.Getuid())
	return Service{
		File:  file,
		Text:  fmt.Sprintf(plistText, label, &arguments, &env, html.EscapeString(LogFile(h))),
		Log:   "tail " + hosts.Quote(LogFile(h)),
		start: func(ctx context.Context) error { return run(ctx, "launchctl", "bootstrap", session, file) },
		stop:  func(ctx context.Context) error { return bootOut(ctx, session+"/"+label) },
	}, nil
}

// bootOut waits until the job has gone: launchctl may return sooner, and will not load it again until then.
func bootOut(ctx context.Context, job string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	err := run(ctx, "launchctl", "bootout", job) // also fails if the job is not loaded
	for run(ctx, "launchctl", "print", job) == nil {
		time.Sleep(200 * time.Millisecond)
	}
	if ctx.Err() != nil && err != nil {
		return err
	}
	return ctx.Err()
}
