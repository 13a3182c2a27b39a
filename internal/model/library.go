package model

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"time"
)

// Why a file cannot be used.
var (
	ErrMissing = errors.New("missing")
	ErrDamaged = errors.New("damaged")
)

// A Library is the model files on this machine.
type Library struct {
	folder   string // the user's own files, which come first
	cache    string
	hub      string
	watch    func(f File, done, total int64)
	patience time.Duration // how long a download may go without a byte
}

// Open returns the library that SOTTO_MODELS and SOTTO_CACHE describe.
func Open() *Library { return At(os.Getenv("SOTTO_MODELS"), CacheDir()) }

// At returns a library that looks in folder, if one is given, and then in cache.
func At(folder, cache string) *Library {
	return &Library{
		folder:   folder,
		cache:    filepath.Join(cache, "models"),
		hub:      cmp.Or(os.Getenv("HF_ENDPOINT"), publicHub),
		patience: 30 * time.Second,
	}
}

// CacheDir is where downloads are kept: SOTTO_CACHE, or sotto in the user's cache folder.
func CacheDir() string {
	if dir := os.Getenv("SOTTO_CACHE"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ".sotto-cache" // never a shared folder: code is loaded from here
	}
	return filepath.Join(dir, "sotto")
}

// Program finds a program on PATH, or among those that set-up put in the cache.
func Program(name string) (string, error) {
	tools := filepath.Join(CacheDir(), "tools", "bin")
	for _, candidate := range []string{name, filepath.Join(tools, name)} {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, nil
		}
	}
	return "", fmt.Errorf("%s is %w: %s", name, ErrMissing, cmp.Or(installing[name], "install it on PATH or in "+tools))
}

// installing needs no checkout, which somebody with a release's archive does not have.
var installing = map[string]string{
	"espeak-ng":    "run `sudo apt install espeak-ng` or `brew install espeak-ng`",
	"ffmpeg":       "run `sudo apt install ffmpeg` or `brew install ffmpeg`",
	"python3":      "run `sudo apt install python3-pip` or `brew install python`",
	"llama-server": "run `brew install llama.cpp`, or put llama.cpp's release or conda-forge's build of it on PATH",
}

// Path returns where a file is. It never downloads. The error is ErrMissing or
// ErrDamaged, and says how to get the file.
func (l *Library) Path(f File) (string, error) {
	if own := l.ownCopy(f); own != "" {
		return own, nil
	}
	cached := l.cached(f)
	info, err := os.Stat(cached)
	if err != nil || f.SHA256 == "" {
		return "", fmt.Errorf("%s is %w: %s", f.Name, ErrMissing, f.remedy())
	}
	// A receipt spares each start the hashing of files that have not changed.
	receipt := fmt.Appendf(nil, "%s %d %d\n", f.SHA256, info.Size(), info.ModTime().UnixNano())
	if kept, _ := os.ReadFile(cached + ".checked"); bytes.Equal(kept, receipt) {
		return cached, nil
	}
	if err := verify(cached, f.SHA256); err != nil {
		return "", fmt.Errorf("%s is %w (%w): %s", cached, ErrDamaged, err, f.remedy())
	}
	_ = os.WriteFile(cached+".checked", receipt, 0o600) // a read-only cache is only slower
	return cached, nil
}

func (l *Library) cached(f File) string { return filepath.Join(l.cache, f.Name) }

// ownCopy looks in the user's folder, under our name for the file and under its publisher's.
func (l *Library) ownCopy(f File) string {
	if l.folder == "" {
		return ""
	}
	published := cmp.Or(f.hub.path, f.wheel.path, f.Name)
	for _, name := range []string{f.Name, path.Base(published), published, path.Join(path.Base(f.hub.repo), published)} {
		candidate := filepath.Join(l.folder, name)
		if info, err := os.Stat(candidate); err != nil || info.IsDir() {
			continue
		}
		if f.mark == "" || name == f.Name {
			return candidate
		}
		if content, _ := os.ReadFile(candidate); bytes.Contains(content, []byte(f.mark)) {
			return candidate
		}
	}
	return ""
}

func (f File) remedy() string {
	if f.Origin() == "" {
		return "it has no download here; put a copy in the SOTTO_MODELS folder"
	}
	return fmt.Sprintf("run `sotto models fetch %s`, or put a copy in the SOTTO_MODELS folder", f.Job)
}

var errChecksum = errors.New("wrong checksum")

func verify(path, want string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != want {
		return errChecksum
	}
	return nil
}
