package faults

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/audio/pulsetest"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
)

// giveModels lets the daemon load these models, and no others.
func (h *household) giveModels(files ...model.File) {
	lib, folder := testkit.Models(h.t, files...), h.t.TempDir()
	for _, f := range append(files, model.Runtime) {
		check(os.Symlink(must(filepath.Abs(must(lib.Path(f)))), filepath.Join(folder, f.Name)))
	}
	h.env = append(h.env, "SOTTO_MODELS="+folder)
}

// A camera is a video of Ada's face, which ffmpeg plays as it would a device.
type camera struct {
	t                    *testing.T
	lib                  *model.Library
	ffmpeg, photo, video string
}

func newCamera(t *testing.T) camera {
	return camera{
		t, testkit.Models(t, model.FaceDetection, model.FaceRecognition), testkit.Program(t, "ffmpeg"),
		testkit.Data(t, "faces/orl/s01/01.png"), filepath.Join(t.TempDir(), "camera.avi"),
	}
}

func (c camera) plug() {
	next := c.video + ".avi"
	check(exec.Command(c.ffmpeg, "-loop", "1", "-r", "5", "-i", c.photo, "-t", "90", "-vf", "pad=160:160:34:24", "-c:v", "rawvideo", "-pix_fmt", "gray", next).Run())
	check(os.Rename(next, c.video))
}

func (c camera) unplug() {
	check(os.Truncate(c.video, 0))
	check(os.Remove(c.video))
}

func (c camera) watchedHousehold(dir string) *household {
	h := newHousehold(c.t, dir, fmt.Sprintf("rooms: [{name: office, microphone: none, speaker: none, camera: %q}]\n%s", c.video, noChat))
	h.giveModels(model.FaceDetection, model.FaceRecognition)
	sight := must(eye.Load(c.lib))
	defer sight.Close()
	h.edit(func(s *store.Store) {
		check(enrol.Member(c.t.Context(), enrol.Deps{Store: s, Eye: sight}, enrol.Request{Name: "ada", Faces: []image.Image{must(eye.ReadPhoto(c.photo))}}))
	})
	c.plug()
	h.start()
	return h
}

func (h *household) secureOn() {
	h.t.Helper()
	h.until("Secure goes on", func() bool {
		if room := h.status().Rooms[0]; room.Secure || !room.Authority {
			return room.Secure
		}
		check(h.press(h.ada, "secure_on"))
		return false
	})
}

func TestAnUnpluggedCamera(t *testing.T) {
	t.Parallel()
	c := newCamera(t)
	h := c.watchedHousehold(t.TempDir())
	h.secureOn()
	c.unplug()
	h.await("note", "The office camera is off")
	h.until("Secure and authority end", func() bool { room := h.status().Rooms[0]; return !room.Secure && !room.Authority })
	c.plug()
	h.await("note", "The office camera is back")
	h.await("authority", "ada")
	if h.status().Rooms[0].Secure || h.isOff("camera") {
		h.fail("with the camera back: %+v", h.status())
	}
}

func TestAnUnpluggedMicrophone(t *testing.T) {
	t.Parallel()
	h := newHousehold(t, t.TempDir(), fmt.Sprintf("rooms: [{name: office, microphone: %s, speaker: none}]\n%s", pulsetest.Microphone, noChat))
	h.giveModels(model.SpeechDetection, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens)
	speech := must(audio.ReadFile(testkit.Manifest(t, "speech")[0].Path))
	pulse := pulsetest.Start(t)
	h.env = append(h.env, pulse.Env()...)
	h.start()
	pulse.UnplugMicrophone()
	h.await("note", "The office microphone is off")
	pulse.PlugMicrophone()
	h.await("note", "The office microphone is back")
	pulse.Play(speech)
	h.await("heard", "")
}
