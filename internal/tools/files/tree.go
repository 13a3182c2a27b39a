package files

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/sotto/sotto/internal/document"
)

const maxFiles = 200_000

// Names that suggest credentials, and folders that hold programs' files rather than people's.
var (
	secretParts      = []string{"password", "passwd", "passphrase", "credential", "keychain", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}
	secretWords      = []string{"secret", "secrets", "token", "tokens", "apikey", "cookies", "logins", "mnemonic"}
	secretPhrases    = []string{"api key", "private key", "access key", "recovery code", "backup code", "recovery key", "seed phrase"}
	secretExtensions = []string{".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".kdbx", ".gpg", ".asc", ".env", ".ovpn"}
	machineFolders   = []string{"node_modules", "__pycache__"}
)

func isOffLimits(name string) bool {
	name = strings.ToLower(name)
	words := wordsOf(name)
	phrase := strings.Join(words, " ")
	return strings.HasPrefix(name, ".") || slices.Contains(machineFolders, name) || slices.Contains(secretExtensions, filepath.Ext(name)) ||
		slices.ContainsFunc(secretParts, func(part string) bool { return strings.Contains(name, part) }) ||
		slices.ContainsFunc(secretPhrases, func(part string) bool { return strings.Contains(phrase, part) }) ||
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(secretWords, word) })
}

func holdsKey(text string) bool { return strings.Contains(text, "PRIVATE KEY") }

// A tree is the ordinary files under some folders. No link is followed.
type tree struct {
	roots     []*os.Root
	files     []file
	unread    int
	forbidden []fs.FileInfo
}

type file struct {
	root  *os.Root
	path  string // within root
	info  fs.FileInfo
	lacks []string // the words of the query that are not in path
}

func openTree(ctx context.Context, folders, forbidden []string) *tree {
	t := &tree{}
	for _, path := range forbidden {
		if info, err := os.Stat(path); err == nil {
			t.forbidden = append(t.forbidden, info)
		}
	}
	for _, folder := range folders {
		if t.isWithinForbidden(folder) {
			continue
		}
		root, err := os.OpenRoot(folder)
		if err != nil {
			t.unread++
			continue
		}
		t.roots = append(t.roots, root)
		t.walk(ctx, root)
	}
	return t
}

func (t *tree) close() {
	for _, root := range t.roots {
		_ = root.Close()
	}
}

func (t *tree) forbids(info fs.FileInfo) bool {
	return slices.ContainsFunc(t.forbidden, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}

func (t *tree) isWithinForbidden(folder string) bool {
	path, _ := filepath.EvalSymlinks(folder)
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && t.forbids(info) {
			return true
		}
	}
	return false
}

func (t *tree) walk(ctx context.Context, root *os.Root) {
	_ = fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case ctx.Err() != nil || len(t.files) == maxFiles:
			t.unread++
			return fs.SkipAll
		case err != nil:
			t.unread++
		case path != "." && isOffLimits(entry.Name()) || t.forbids(info):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case info.Mode().IsRegular():
			t.files = append(t.files, file{root: root, path: path, info: info})
		}
		return nil
	})
}

func (f file) shown() string { return filepath.Join(filepath.Base(f.root.Name()), f.path) }

// read refuses a file that was swapped for a link or a pipe after the walk.
func (f file) read(ctx context.Context) ([]string, error) {
	if f.info.Size() > maxReadBytes {
		return nil, document.ErrTooLarge
	}
	opened, err := f.root.OpenFile(f.path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if info, err := opened.Stat(); err != nil || !os.SameFile(info, f.info) {
		return nil, errors.New("the file was replaced")
	}
	return document.Read(ctx, opened)
}
