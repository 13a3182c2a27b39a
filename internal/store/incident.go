package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/home"
)

const (
	incidentsFolder   = "incidents"
	incidentExtension = ".incident"
	incidentStamp     = "2006-01-02T150405Z" // begins each file's name
)

// An Incident records repeated refusals in one room.
type Incident struct {
	Time     time.Time `json:"time"`
	Room     string    `json:"room"`
	Refusals []Refusal `json:"refusals"`
	Snapshot []byte    `json:"snapshot,omitempty"` // JPEG; empty in a room without a camera
}

// A Refusal is one request that was turned down.
type Refusal struct {
	Time   time.Time `json:"time"`
	Member string    `json:"member"` // "" is a guest
	Reason string    `json:"reason"`
	Asked  string    `json:"asked,omitempty"` // the words of the request, for as long as a transcript is kept
}

// Entry returns the refusal as the ledger would hold it.
func (r Refusal) Entry() Entry {
	return Entry{Time: r.Time, Kind: KindRefused, Member: r.Member, Cause: r.Reason}
}

// WriteIncident writes an incident to its own encrypted file.
func (s *Store) WriteIncident(_ context.Context, incident Incident) (path string, err error) {
	dir := filepath.Join(s.dir, incidentsFolder)
	if err := home.PrivateDir(dir); err != nil {
		return "", err
	}
	path = filepath.Join(dir, incident.Time.UTC().Format(incidentStamp)+"-"+rand.Text()[:8]+incidentExtension)
	if err := s.sealIncident(path, incident); err != nil {
		return "", err
	}
	return path, nil
}

func (s *Store) sealIncident(path string, incident Incident) error {
	sealed, err := s.keys.seal(identify(incidentsFolder, []byte(filepath.Base(path))), incident)
	if err != nil {
		return err
	}
	return writeDurably(path, sealed)
}

// IncidentFiles returns the paths of the incidents, oldest first.
func (s *Store) IncidentFiles() ([]string, error) {
	dir := filepath.Join(s.dir, incidentsFolder)
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var paths []string
	for _, file := range files {
		if strings.HasSuffix(file.Name(), incidentExtension) {
			paths = append(paths, filepath.Join(dir, file.Name()))
		}
	}
	return paths, nil
}

// ReadIncident decrypts an incident's file, which must have kept its name.
func (s *Store) ReadIncident(path string) (Incident, error) {
	sealed, err := os.ReadFile(path)
	if err != nil {
		return Incident{}, err
	}
	var incident Incident
	if s.keys.open(identify(incidentsFolder, []byte(filepath.Base(path))), sealed, &incident) != nil {
		return Incident{}, fmt.Errorf("the incident is %w", ErrDamaged)
	}
	return incident, nil
}
