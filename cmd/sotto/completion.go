package main

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

func init() {
	register("completion", "Set up", "Print the completion script for a shell.", &completionCommand{})
	commands = append(commands, kong.DynamicCommand("complete", "", "Set up", &completeCommand{}, "cmd", "hidden", "passthrough"))
}

// Each script asks the program, so it is never out of date. Where that offers nothing, the shell offers files.
var completionScripts = map[string]string{
	"bash": `_sotto() {
	local IFS=$'\n'
	COMPREPLY=($(command sotto complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _sotto sotto`,
	"zsh": `#compdef sotto
_sotto() {
	local -a found
	found=(${(f)"$(command sotto complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _sotto ]]; then _sotto; else compdef _sotto sotto; fi`,
	"fish": `function __sotto_complete
	set -l word (commandline -ct)
	command sotto complete (commandline -opc)[2..] "$word" 2>/dev/null | string match -r '.+'
	or __fish_complete_path "$word"
end
complete -c sotto -f -a '(__sotto_complete)'`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (cmd *completionCommand) Run(c *console) error {
	script := completionScripts[cmd.Shell]
	c.print(fields{"script": script}, "%s", script)
	return nil
}

type completeCommand struct {
	Words []string `arg:"" help:"The words so far. The last is the one to complete."`
}

func (cmd *completeCommand) Run(parsed *kong.Context, c *console) error {
	last := len(cmd.Words) - 1
	for _, word := range mayFollow(parsed.Model.Node, cmd.Words[:last], strings.HasPrefix(cmd.Words[last], "-")) {
		if word != "" && strings.HasPrefix(word, cmd.Words[last]) {
			c.print(word, "%s", word)
		}
	}
	return nil
}

// mayFollow lists the commands and values, or else the flags, that can come after the words typed.
func mayFollow(node *kong.Node, typed []string, flags bool) (words []string) {
	var pending *kong.Flag // it still needs its value
	for _, word := range typed {
		isFlag := func(f *kong.Flag) bool { return word == "--"+f.Name && !f.IsBool() }
		isCommand := func(child *kong.Node) bool { return word == child.Name }
		known := slices.Concat(node.AllFlags(true)...)
		switch flag, child := slices.IndexFunc(known, isFlag), slices.IndexFunc(node.Children, isCommand); {
		case word == "--":
			return nil
		case word == "=": // bash makes three words of --flag=value
		case pending != nil:
			pending = nil
		case flag >= 0:
			pending = known[flag]
		case child >= 0:
			node = node.Children[child]
		}
	}
	switch {
	case pending != nil:
		return pending.EnumSlice()
	case flags:
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			words = append(words, "--"+flag.Name)
		}
		return words
	}
	for _, child := range node.Children {
		if !child.Hidden {
			words = append(words, child.Name)
		}
	}
	for _, argument := range node.Positional {
		words = append(words, argument.EnumSlice()...)
	}
	return words
}
