// Package backup writes a home, or one member, to a file encrypted under a passphrase, and restores from one.
//
// The file is a tar archive inside age's format (https://age-encryption.org/v1), so common tools can open it too.
package backup

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"filippo.io/age"

	"github.com/sotto/sotto/internal/store"
)

const format = 1

// The archive's entries. The manifest comes first.
const (
	manifestEntry = "manifest.json"
	memberEntry   = "member.json" // alone, in a member's backup
	keyEntry      = "key"
	configEntry   = "config.yaml"
	policyEntry   = "policy.yaml"
	dataPrefix    = "data/"
)

const (
	maxManifestBytes = 4 << 10
	// workFactor is age's own default: about a second and 256 MiB for each guess. A file that asks for more is refused.
	workFactor = 18
)

// Why a file cannot be restored.
var (
	ErrPassphrase = errors.New("the passphrase does not open this backup")
	ErrDamaged    = errors.New("this is not a whole backup: it is cut short, damaged or another kind of file")
	ErrNewer      = errors.New("this backup was made by a newer version of Sotto: upgrade Sotto")
)

type manifest struct {
	Format int       `json:"sotto_backup"`
	Made   time.Time `json:"made"`
}

type archiveWriter struct {
	*tar.Writer
	sealed io.Closer
	made   time.Time
}

func newArchive(w io.Writer, p Passphrase, now time.Time) (*archiveWriter, error) {
	recipient, err := age.NewScryptRecipient(p.text)
	if err != nil {
		return nil, err
	}
	recipient.SetWorkFactor(p.work)
	sealed, err := age.Encrypt(w, recipient)
	if err != nil {
		return nil, err
	}
	a := &archiveWriter{tar.NewWriter(sealed), sealed, now}
	return a, a.addJSON(manifestEntry, manifest{format, now})
}

func (a *archiveWriter) add(name string, size int64, content io.Reader) error {
	if err := a.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: a.made}); err != nil {
		return err
	}
	_, err := io.Copy(a, content)
	return err
}

func (a *archiveWriter) addBytes(name string, content []byte) error {
	return a.add(name, int64(len(content)), bytes.NewReader(content))
}

func (a *archiveWriter) addJSON(name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return a.addBytes(name, text)
}

func (a *archiveWriter) finish() error { return errors.Join(a.Close(), a.sealed.Close()) }

// decrypt checks the passphrase, and returns the tar stream. Reading that fails at the first changed or missing byte.
func decrypt(r io.Reader, p Passphrase) (io.Reader, error) {
	identity, err := age.NewScryptIdentity(p.text)
	if err != nil {
		return nil, err
	}
	identity.SetMaxWorkFactor(workFactor)
	plain, err := age.Decrypt(r, identity)
	if _, wrong := errors.AsType[*age.NoIdentityMatchError](err); wrong {
		return nil, ErrPassphrase
	} else if err != nil {
		return nil, ErrDamaged // age's own words may quote the file
	}
	return plain, nil
}

// contents is an archive as read. Its data folder is on disk, and its other entries are here.
type contents struct {
	manifest
	files map[string][]byte
}

// unpack reads a tar stream to its very end. Into dataDir, which is empty, it writes only plain files with the names that a store has.
func unpack(plain io.Reader, dataDir string) (contents, error) {
	c, entries := contents{files: map[string][]byte{}}, tar.NewReader(plain)
	if first, err := entries.Next(); err != nil || first.Name != manifestEntry || first.Size > maxManifestBytes ||
		json.NewDecoder(entries).Decode(&c.manifest) != nil || c.Format < 1 {
		return c, ErrDamaged
	} else if c.Format > format {
		return c, ErrNewer
	}
	if err := os.Mkdir(filepath.Join(dataDir, store.IncidentsFolder), 0o700); err != nil {
		return c, err
	}
	seen := map[string]bool{}
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return c, ErrDamaged
		}
		name := header.Name
		switch {
		case seen[name] || !isPlainFile(header):
			err = oddEntry(name)
		case isDataEntry(name):
			err = writeNew(filepath.Join(dataDir, strings.TrimPrefix(name, dataPrefix)), damageReader{entries})
		case name == memberEntry || name == keyEntry || name == configEntry || name == policyEntry:
			c.files[name], err = io.ReadAll(damageReader{entries})
		default:
			err = oddEntry(name)
		}
		if seen[name] = true; err != nil {
			return c, err
		}
	}
	if _, err := io.Copy(io.Discard, plain); err != nil { // only its end shows that nothing was cut off
		return c, ErrDamaged
	}
	if isMember := seen[memberEntry] && len(seen) == 1; !isMember && (seen[memberEntry] || !seen[keyEntry] || !seen[dataPrefix+store.DatabaseFile]) {
		return c, ErrDamaged
	}
	return c, nil
}

func oddEntry(name string) error {
	return fmt.Errorf("%w (no backup has an entry like %.60q)", ErrDamaged, name)
}

// isPlainFile is false of a sparse file too, which could unpack to any size.
func isPlainFile(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return false
		}
	}
	return header.Typeflag == tar.TypeReg
}

func isDataEntry(name string) bool {
	incident, ok := strings.CutPrefix(name, dataPrefix+store.IncidentsFolder+"/")
	return ok && store.IsIncidentName(incident) || name == dataPrefix+store.DatabaseFile || name == dataPrefix+store.HeadFile
}

// A damageReader tells a fault of the archive from one of the disk that it is unpacked to.
type damageReader struct{ io.Reader }

func (r damageReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = ErrDamaged
	}
	return n, err
}

// writeNew makes a private file, and returns once it is on disk.
func writeNew(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}
