package model

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var weights = bytes.Repeat([]byte("0123456789 weights "), 500)

func pinned(name string) File {
	return File{Job: "test", Name: name, SHA256: fmt.Sprintf("%x", sha256.Sum256(weights)), hub: hubFile{"a/b", "1", name}}
}

func serveWeights(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(weights))
}

func sendHalf(w http.ResponseWriter) {
	w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
	_, _ = w.Write(weights[:len(weights)/2])
	w.(http.Flusher).Flush()
}

func libraryOn(t *testing.T, hub http.HandlerFunc) *Library {
	server := httptest.NewServer(hub)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	lib := At("", t.TempDir())
	if err := os.MkdirAll(lib.cache, 0o700); err != nil {
		t.Fatal(err)
	}
	return lib
}

type failer interface{ Fatalf(string, ...any) }

func write(t failer, path string, content []byte) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
		t.Fatalf("%v", err)
	}
}

func mustFetch(ctx context.Context, t failer, lib *Library, f File) {
	if err := lib.Fetch(ctx, nil, f); err != nil {
		t.Fatalf("%v", err)
	}
	path, err := lib.Path(f)
	if content, _ := os.ReadFile(path); err != nil || !bytes.Equal(content, weights) {
		t.Fatalf("fetched %d bytes of %d: %v", len(content), len(weights), err)
	}
}

func TestBrokenDownloadResumes(t *testing.T) {
	ranges := make(chan string, 9)
	lib := libraryOn(t, func(w http.ResponseWriter, r *http.Request) {
		ranges <- r.Header.Get("Range")
		if r.Header.Get("Range") == "" {
			sendHalf(w)
		} else {
			serveWeights(w, r)
		}
	})
	mustFetch(t.Context(), t, lib, pinned("m"))
	if len(ranges) != 2 || <-ranges != "" || <-ranges != fmt.Sprintf("bytes=%d-", len(weights)/2) {
		t.Error("the second request should ask for just the second half")
	}
}

func TestAnyLeftoverPartEndsInTheRightFile(t *testing.T) {
	var ignoreRange atomic.Bool
	lib := libraryOn(t, func(w http.ResponseWriter, r *http.Request) {
		if ignoreRange.Load() {
			r.Header.Del("Range")
		}
		serveWeights(w, r)
	})
	rapid.Check(t, func(t *rapid.T) {
		f := pinned("m")
		ignoreRange.Store(rapid.Bool().Draw(t, "ignore range"))
		good := weights[:rapid.IntRange(0, len(weights)).Draw(t, "good bytes")]
		write(t, lib.cached(f)+".part", slices.Concat(good, rapid.SliceOfN(rapid.Byte(), 0, 2).Draw(t, "junk")))
		_ = os.Remove(lib.cached(f))
		mustFetch(t.Context(), t, lib, f)
	})
}

func TestFailuresAreNamedAndTheRestGoOn(t *testing.T) {
	lib := libraryOn(t, func(w http.ResponseWriter, r *http.Request) {
		switch path.Base(r.URL.Path) {
		case "refused":
			w.WriteHeader(http.StatusForbidden)
		case "altered":
			_, _ = w.Write(bytes.ToUpper(weights))
		case "stalled":
			if r.Header.Get("Range") == "" {
				sendHalf(w)
			}
			<-r.Context().Done()
		default:
			serveWeights(w, r)
		}
	})
	lib.patience = 700 * time.Millisecond
	err := lib.Fetch(t.Context(), nil, pinned("refused"), pinned("altered"), pinned("stalled"), pinned("good"))
	failures, _ := errors.AsType[FetchErrors](err)
	if len(failures) != 3 {
		t.Fatalf("want three failures, got %v", err)
	}
	for i, cause := range []string{"403 Forbidden", "wrong checksum", "download stalled"} {
		if !strings.Contains(failures[i].Error(), cause) {
			t.Errorf("%v: want %q", failures[i], cause)
		}
		if _, err := lib.Path(failures[i].File); !errors.Is(err, ErrMissing) {
			t.Errorf("%s should still be missing: %v", failures[i].File.Name, err)
		}
	}
	if _, err := lib.Path(pinned("good")); err != nil {
		t.Error(err)
	}
}

func TestSimultaneousFetchesDownloadOnce(t *testing.T) {
	var requests atomic.Int32
	lib := libraryOn(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		time.Sleep(50 * time.Millisecond)
		serveWeights(w, r)
	})
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if err := At("", filepath.Dir(lib.cache)).Fetch(t.Context(), nil, pinned("m")); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if mustFetch(t.Context(), t, lib, pinned("m")); requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestDamageIsNoticedAndMended(t *testing.T) {
	lib, f := libraryOn(t, serveWeights), pinned("m")
	mustFetch(t.Context(), t, lib, f)
	write(t, lib.cached(f), bytes.ToUpper(weights))
	if err := os.Chtimes(lib.cached(f), time.Time{}, time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	if _, err := lib.Path(f); !errors.Is(err, ErrDamaged) {
		t.Fatalf("got %v", err)
	}
	mustFetch(t.Context(), t, lib, f)
}

func TestFileComesOutOfAWheel(t *testing.T) {
	if exec.Command("python3", "-m", "pip", "--version").Run() != nil {
		if os.Getenv("CI") == "true" { // as testkit.Lacks, which imports this package
			t.Fatal("needs python3 with pip")
		}
		t.Skip("needs python3 with pip")
	}
	var wheel bytes.Buffer
	archive := zip.NewWriter(&wheel)
	for name, content := range map[string]string{
		"demo/m.onnx":                 string(weights),
		"demo-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: demo\nVersion: 1.0\n",
		"demo-1.0.dist-info/WHEEL":    "Wheel-Version: 1.0\nTag: py3-none-any\n",
	} {
		member, _ := archive.Create(name)
		_, _ = member.Write([]byte(content))
	}
	_ = archive.Close()
	index := t.TempDir()
	write(t, filepath.Join(index, "demo-1.0-py3-none-any.whl"), wheel.Bytes())
	t.Setenv("PIP_NO_INDEX", "1")
	t.Setenv("PIP_FIND_LINKS", index)

	lib := At("", t.TempDir())
	f := File{Name: "m.onnx", SHA256: pinned("").SHA256, wheel: wheelFile{requirement: "demo==1.0", path: "demo/m.onnx"}}
	mustFetch(t.Context(), t, lib, f)
	f.Name, f.wheel.requirement = "other.onnx", "demo==2.0"
	if err := lib.Fetch(t.Context(), nil, f); err == nil || !strings.Contains(err.Error(), "pip failed") {
		t.Errorf("got %v", err)
	}
}
