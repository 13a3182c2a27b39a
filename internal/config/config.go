// Package config reads, checks and edits config.yaml.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/yamlfile"
)

// The values of Config.Guests.
const (
	GuestsChat   = "chat"
	GuestsSilent = "silent"
)

// The values of Room.Comforts.
const (
	ComfortsNobody  = "nobody"
	ComfortsMembers = "members"
	ComfortsAnyone  = "anyone"
)

// NoDevice as a microphone or speaker means that the room has none.
const NoDevice = "none"

// NoListener as Config.Listen means the socket alone.
const NoListener = "none"

// DefaultRoom is the room that exists when none is named.
const DefaultRoom = "office"

// Config is the household's settings, checked and with defaults filled in.
type Config struct {
	Name         string       `yaml:"name"`  // what the assistant is called
	Voice        string       `yaml:"voice"` // a Piper voice
	Guests       string       `yaml:"guests"`
	Discreet     bool         `yaml:"discreet"` // treat every room as occupied
	Listen       string       `yaml:"listen"`   // a loopback address and port, or NoListener
	Rooms        []Room       `yaml:"rooms"`    // at least one
	Conversation Conversation `yaml:"conversation"`
	Guard        Guard        `yaml:"guard"`
	Privacy      Privacy      `yaml:"privacy"`
	Sentences    Sentences    `yaml:"sentences"`
	QuietHours   QuietHours   `yaml:"quiet_hours"`
	Matter       Matter       `yaml:"matter"`
	Tools        Tools        `yaml:"tools"`
	Agents       Agents       `yaml:"agents"`
}

// A Room is a set of devices that hear, see and speak in one place.
type Room struct {
	Name       string       `yaml:"name"`        // lower case
	Microphone string       `yaml:"microphone"`  // "" is the system's default
	Speaker    string       `yaml:"speaker"`     // "" is the system's default
	Camera     string       `yaml:"camera"`      // "" is no camera; never NoDevice once parsed
	DoorCamera string       `yaml:"door_camera"` // likewise
	Masks      [][4]float64 `yaml:"masks"`       // left, top, right, bottom, as fractions of the picture
	DoorMasks  [][4]float64 `yaml:"door_masks"`
	Comforts   string       `yaml:"comforts"`
	Headphones bool         `yaml:"headphones"`
	Satellite  Satellite    `yaml:"satellite"`
}

// Conversation says which language model answers. The zero value is the supervised one.
type Conversation struct {
	URL        string `yaml:"url"` // an OpenAI-compatible server in the house
	Model      string `yaml:"model"`
	APIKeyFile string `yaml:"api_key_file"`
	File       string `yaml:"file"` // a GGUF file for the supervised server
	Off        bool   `yaml:"off"`
}

// Guard lets several daemons share their clients' approvals. The zero value keeps them in the home.
type Guard struct {
	PostgresURLFile string `yaml:"postgres_url_file"`
	SecretFile      string `yaml:"secret_file"` // the same on every replica
}

// Default returns the settings of a household without a configuration file.
func Default() Config {
	return Config{
		Name:    "Jarvis",
		Voice:   "en_US-ljspeech-medium",
		Guests:  GuestsChat,
		Listen:  "127.0.0.1:7688",
		Rooms:   []Room{{Name: DefaultRoom, Comforts: ComfortsNobody}},
		Privacy: Privacy{Classifier: ClassifierNone},
	}
}

// Load reads a configuration file. No file means the defaults.
// Relative paths in the file start from its folder.
func Load(path string) (Config, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), checkNotMisnamed(path)
	} else if err != nil {
		return Config{}, err
	}
	c, err := Parse(data)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	if err := c.ResolvePaths(path); err != nil {
		return Config{}, err
	}
	return c, nil
}

// ResolvePaths makes relative paths start from the folder of the file at path.
func (c *Config) ResolvePaths(path string) (err error) {
	files := []*string{&c.Conversation.APIKeyFile, &c.Conversation.File, &c.Guard.PostgresURLFile, &c.Guard.SecretFile, &c.Agents.Socket}
	for _, file := range slices.Concat(files, c.Matter.paths(), c.Tools.paths()) {
		if *file, err = resolve(*file, filepath.Dir(path)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// checkNotMisnamed stops settings from being ignored for the sake of a file extension.
func checkNotMisnamed(path string) error {
	for _, other := range []string{strings.TrimSuffix(path, ".yaml") + ".yml", path + ".txt"} {
		if _, err := os.Stat(other); err == nil {
			return fmt.Errorf("%s is not read: rename it to %s", other, filepath.Base(path))
		}
	}
	return nil
}

func resolve(path, dir string) (string, error) {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		userDir, err := os.UserHomeDir()
		return filepath.Join(userDir, rest), err
	}
	if path == "" || filepath.IsAbs(path) {
		return path, nil
	}
	return filepath.Join(dir, path), nil
}

// Parse reads the text of a configuration file.
func Parse(data []byte) (Config, error) {
	var c Config
	if err := yamlfile.Decode(data, &c); err != nil {
		return Config{}, err
	}
	c.tidy()
	if p := c.check(); p != nil {
		if line := yamlfile.Line(data, p.key); line > 0 {
			return Config{}, fmt.Errorf("line %d: %s %s", line, p.key, p.complaint)
		}
		return Config{}, fmt.Errorf("%s %s", p.key, p.complaint)
	}
	return c, nil
}
