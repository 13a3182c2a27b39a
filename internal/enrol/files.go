package enrol

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/eye"
)

// ReadFiles fills the request from recordings, photos and a key file. Any of them may be left out.
func (r *Request) ReadFiles(recordings, photos []string, key string) (err error) {
	if r.Voice, err = ReadRecordings(recordings); err != nil {
		return err
	}
	if r.Faces, err = readAll(photos, eye.ReadPhoto); err != nil {
		return err
	}
	if key != "" {
		r.Key, err = ReadKey(key)
	}
	return err
}

// ReadRecordings reads audio files. An error names its file.
func ReadRecordings(paths []string) ([][]float32, error) { return readAll(paths, audio.ReadFile) }

func readAll[T any](paths []string, read func(string) (T, error)) ([]T, error) {
	var all []T
	for _, path := range paths {
		one, err := read(path)
		if err != nil {
			return nil, naming(path, err)
		}
		all = append(all, one)
	}
	return all, nil
}

func naming(path string, err error) error {
	if _, named := errors.AsType[*fs.PathError](err); err == nil || named || strings.HasPrefix(err.Error(), path+": ") {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}
