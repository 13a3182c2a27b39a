package hosts

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// arguments are a tool's input. Reading one that is missing or of the wrong type sets err.
type arguments struct {
	values map[string]jsontext.Value
	err    error
}

func argumentsOf(input jsontext.Value) *arguments {
	in := new(arguments)
	in.err = json.Unmarshal(input, &in.values)
	return in
}

func (in *arguments) refuse(key string) {
	in.err = fmt.Errorf("the tool's %q is missing or is not text", key)
}

func (in *arguments) has(key string) bool { return in.values[key] != nil }

func (in *arguments) optional(key string) (text string) {
	if in.has(key) && json.Unmarshal(in.values[key], &text) != nil {
		in.refuse(key)
	}
	return text
}

func (in *arguments) text(key string) string {
	text := in.optional(key)
	if text == "" {
		in.refuse(key)
	}
	return text
}

func (in *arguments) list(key string) (list []string) {
	if json.Unmarshal(in.values[key], &list) != nil || len(list) == 0 {
		in.refuse(key)
	}
	return list
}

// command takes a command line, or a program and its arguments.
func (in *arguments) command(key string) string {
	if in.values[key].Kind() != '[' {
		return in.text(key)
	}
	words := in.list(key)
	for i, word := range words {
		words[i] = Quote(word)
	}
	return strings.Join(words, " ")
}

func (in *arguments) path(folder, key string) []string {
	return []string{resolve(folder, in.text(key))}
}

func (in *arguments) folder(folder, key string) string { return resolve(folder, in.optional(key)) }

// search gives the folder searched and the pattern of file names, which may itself lead elsewhere.
func (in *arguments) search(folder, folderKey, patternKey string) []string {
	paths := []string{in.folder(folder, folderKey)}
	if pattern := in.optional(patternKey); pattern != "" {
		paths = append(paths, resolve(paths[0], pattern))
	}
	return paths
}

// resolve leaves "~" and ".." to the judge: what ".." means depends on the links before it.
func resolve(folder, path string) string {
	switch {
	case path == "" || path == ".":
		return folder
	case filepath.IsAbs(path) || path == "~" || strings.HasPrefix(path, "~/"):
		return path
	}
	return strings.TrimSuffix(folder, "/") + "/" + path
}

// Quote makes text one word for a shell. A "$" stands apart from what follows it,
// because Gemini CLI expands variables in its settings whatever the quotes.
func Quote(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.NewReplacer("'", `'\''`, "$", `$''`).Replace(text) + "'"
}
