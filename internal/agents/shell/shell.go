// Package shell reads a shell script, without running it, into the simple commands that it might run.
//
// It follows every branch, and sees through the programs that only start another. What the text does not
// settle is marked Unknown. It looks at the disk only to list folders for globs and to see that one exists.
package shell

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Marks within a word.
const (
	Unknown = "\x00" // any text at all
	Some    = "…"    // a plain name or number, such as `ls` or `date` prints
	Job     = "…job" // the id of a process that the script started
)

// MaxBytes is the longest script that is read.
const MaxBytes = 1 << 20

const (
	maxDepth   = 200
	maxWork    = 200_000 // in words, variables and folder entries
	maxFolders = 8
)

// Why a script cannot be read.
var (
	ErrSyntax   = errors.New("the command is not valid shell")
	ErrTooLarge = errors.New("the command is too long or too intricate")
)

// A Start is where a script begins. All its paths are absolute.
type Start struct{ Folder, Project, Home string }

// A Command is one program that might be run.
type Command struct {
	Args    []string
	Folders []string // every working folder that it might have
	Input   string   // a here-document, or what is known of the pipe
	Piped   bool     // it has an input at all
}

// A File is the target of a redirection.
type File struct {
	Path    string
	Folders []string
	Written bool
	Text    string // a likeness of what is written
	Emptied bool   // its content is replaced by nothing
}

// A Variable is an assignment.
type Variable struct{ Name, Value string }

// A Script is all that a text might do.
type Script struct {
	Commands  []Command
	Files     []File
	Set       []Variable
	Inherited []string // the variables whose values it takes from the environment
	Elevated  bool     // a part runs as another user
}

// Read returns what text might do. With an error, the Script is the part that could be read.
func Read(text string, start Start) (Script, error) {
	r := reader{start: start, state: state{folders: []string{start.Folder}, vars: map[string]string{}}}
	r.source(text)
	return r.script, r.err
}

// Known says that word has no Unknown part.
func Known(word string) bool { return !strings.Contains(word, Unknown) }

// Program returns the name that a command word goes by, in lower case since macOS ignores case.
func Program(word string) string {
	return strings.ToLower(word[strings.LastIndexByte(word, '/')+1:])
}

// Among says that word is one of the space-separated words of list.
func Among(list, word string) bool {
	for word != "" && !strings.Contains(word, " ") {
		at := strings.Index(list, word)
		if at < 0 {
			break
		}
		rest := list[at+len(word):]
		if (at == 0 || list[at-1] == ' ') && (rest == "" || rest[0] == ' ') {
			return true
		}
		_, list, _ = strings.Cut(rest, " ")
	}
	return false
}

type reader struct {
	state
	start       Start
	script      Script
	functions   map[string]*syntax.Stmt
	skipped     []state // what holds if the current && list stops early
	depth, work int
	err         error
}

// spend reports whether there is still room for more work.
func (r *reader) spend(work int) bool {
	if r.work += work; r.work > maxWork || r.depth > maxDepth {
		r.work, r.err = maxWork+1, ErrTooLarge
	}
	return r.work <= maxWork
}

func (r *reader) source(text string) string {
	if len(text) > MaxBytes {
		r.err = ErrTooLarge
		return Unknown
	}
	if !r.spend(1 + len(text)/64) {
		return Unknown
	}
	// Text that is put together at run time may hold any command.
	if !Known(text) {
		r.err = ErrSyntax
		text = strings.ReplaceAll(text, Unknown, Some)
	}
	// The parser recurses, so nesting is bounded before it starts.
	if strings.Count(text, "(")+strings.Count(text, "{") > maxWork/10 {
		r.err = ErrTooLarge
		return Unknown
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		r.err = ErrSyntax
		return Unknown
	}
	return r.list(file.Stmts, input{})
}
