package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/sotto/sotto/internal/home"
)

// A Draft is a checked configuration file that is not yet written.
type Draft struct {
	path string
	text []byte
}

// Edit drafts a change to a configuration file. Keys that the edit leaves alone keep their order, values and comments.
func Edit(path string, edit func(*Config) error) (*Draft, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = checkNotMisnamed(path)
	}
	if err != nil {
		return nil, err
	}
	before, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	after, err := before.With(edit)
	if err != nil {
		return nil, err
	}
	d, reread := &Draft{path: path}, Config{}
	if d.text, err = rewrite(data, before, after); err == nil {
		reread, err = Parse(d.text)
	}
	if err != nil || !reflect.DeepEqual(keysOf(reread), keysOf(after)) {
		return nil, fmt.Errorf("%s is written in a way that cannot be changed safely: edit it by hand", path)
	}
	return d, nil
}

// With returns the settings as an edit leaves them, checked.
func (c Config) With(edit func(*Config) error) (Config, error) {
	c.Rooms = slices.Clone(c.Rooms)
	if err := edit(&c); err != nil {
		return Config{}, err
	}
	c.tidy()
	if p := c.check(); p != nil {
		return Config{}, fmt.Errorf("%s %s", p.key, p.complaint)
	}
	return c, nil
}

// Write replaces the file, all at once.
func (d *Draft) Write() error { return WriteFile(d.path, d.text) }

// WriteFile replaces one of the owner's files all at once. A link stays a link, and a file keeps its mode.
func WriteFile(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if err := home.PrivateDir(filepath.Dir(path)); err != nil {
		return err
	}
	return renameio.WriteFile(path, text, 0o600)
}
