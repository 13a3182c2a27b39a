//go:build cgo

package onnx

import (
	"fmt"
	"runtime"

	ort "github.com/yalue/onnxruntime_go"
	"golang.org/x/sys/cpu"
	"golang.org/x/sys/unix"

	"github.com/sotto/sotto/internal/model"
)

// rewrites counts the versions of what fromFile does to a graph, so that none from before is used.
const rewrites = 1

// A graph is a model that is ready to run.
type graph struct {
	*ort.DynamicAdvancedSession
	unmap func() // the file that holds its weights
}

func (g *graph) free() {
	_ = g.Destroy()
	g.unmap()
}

// open prefers the graph as an earlier start optimised it, and leaves one for the next. The cache's faults only cost time.
func open(lib *model.Library, f model.File, path string, want Options) (*graph, error) {
	defer working()()
	// An optimised graph is laid out for one processor's instructions.
	recipe := fmt.Sprint(ort.GetVersion(), runtime.GOARCH, cpu.X86, cpu.ARM64, rewrites, want.Packed, want.part)
	if kept, err := lib.Derived(f.Name, recipe, f); err == nil {
		g, err := openOptimised(kept, want)
		if err != nil && kept.Keep(func(to string) error { return optimise(path, to, want) }) == nil {
			g, err = openOptimised(kept, want)
		}
		if err == nil {
			return g, nil
		}
	}
	options, err := sessionOptions(want, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = options.Destroy() }()
	session, err := fromFile(path, want, options)
	if err != nil {
		return nil, damaged(path, err)
	}
	return &graph{session, func() {}}, nil
}

func optimise(from, to string, want Options) error {
	options, err := sessionOptions(want, settings{"session.save_model_format": "ORT", "session.disable_prepacking": "1"})
	if err != nil {
		return err
	}
	defer func() { _ = options.Destroy() }()
	if err := options.SetOptimizedModelFilePath(to); err != nil {
		return err
	}
	session, err := fromFile(from, want, options)
	if err != nil {
		return err
	}
	return session.Destroy()
}

// openOptimised leaves the weights in their file, where processes share them.
func openOptimised(kept model.Derived, want Options) (*graph, error) {
	options, err := sessionOptions(want, settings{
		"session.load_model_format":                    "ORT",
		"session.use_ort_model_bytes_directly":         "1",
		"session.use_ort_model_bytes_for_initializers": "1",
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = options.Destroy() }()
	if err := options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll); err != nil {
		return nil, err
	}
	content, unmap, err := kept.Map()
	if err != nil {
		return nil, err
	}
	session, err := ort.NewDynamicAdvancedSessionWithONNXData(content, want.Inputs, want.Outputs, options)
	if err != nil {
		unmap()
		return nil, err
	}
	// The runtime has repacked many weights and will not read them here again. The rest come back as they are used.
	_ = unix.Madvise(content, unix.MADV_DONTNEED)
	return &graph{session, unmap}, nil
}
