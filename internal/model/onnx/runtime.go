//go:build cgo

package onnx

import (
	"errors"
	"fmt"
	"os"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/sotto/sotto/internal/model"
)

var starting sync.Mutex

// start loads ONNX Runtime's library, once for the life of the process.
func start(lib *model.Library) error {
	starting.Lock()
	defer starting.Unlock()
	if ort.IsInitialized() {
		return nil
	}
	path, err := lib.Path(model.Runtime)
	if err != nil {
		return err
	}
	// The variable is read as the runtime starts, before DisableTelemetry can be called.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(path)
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("%s is %w, or not for this machine: %w", path, model.ErrDamaged, err)
	}
	return ort.DisableTelemetry()
}

// settings are the runtime's configuration entries.
type settings map[string]string

// sessionOptions suit a program that mostly waits. The caller destroys them.
func sessionOptions(want Options, more settings) (*ort.SessionOptions, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		options.SetLogSeverityLevel(ort.LoggingLevelFatal),
		options.SetIntraOpNumThreads(max(want.Threads, 1)),
		options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"),
		// An arena would keep, for each model, the memory of its largest input ever.
		options.SetCpuMemArena(false),
		options.SetMemPattern(false),
	)
	for key, value := range more {
		err = errors.Join(err, options.AddSessionConfigEntry(key, value))
	}
	if err != nil {
		return nil, errors.Join(err, options.Destroy())
	}
	return options, nil
}
