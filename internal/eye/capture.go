package eye

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/model"
)

const frameSide = 1280 // larger frames shrink to this

// Why a capture ended.
var (
	ErrCameraEnded   = errors.New("the camera stopped")
	ErrCameraStalled = errors.New("the camera sends no pictures")
)

// patience is how long a camera may take over its first frame, and over each later one.
type patience struct{ first, next time.Duration }

// Capture calls frame with up to fps frames a second until ctx ends or the camera
// dies or stalls, and returns why. No frame is ever repeated, and while frame is
// busy only the newest is kept. The source is a device (a number, "default", a
// /dev path or a macOS camera's name), an RTSP address or a video file.
func Capture(ctx context.Context, source string, fps int, frame func(image.Image)) error {
	if fps < 1 {
		return errors.New("a camera needs at least one frame a second")
	}
	input, err := inputArgs(ctx, runtime.GOOS, source)
	if err != nil {
		return err
	}
	return capture(ctx, input, fps, patience{first: 20 * time.Second, next: 5 * time.Second}, frame)
}

func capture(ctx context.Context, input []string, fps int, wait patience, frame func(image.Image)) error {
	program, err := model.Program("ffmpeg")
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ffmpeg := exec.CommandContext(ctx, program, ffmpegArgs(input, fps)...)
	var log lastWords
	ffmpeg.Stderr, ffmpeg.WaitDelay = &log, time.Second
	out, err := ffmpeg.StdoutPipe()
	if err != nil {
		return err
	}
	if err := ffmpeg.Start(); err != nil {
		return err
	}
	watchdog := time.AfterFunc(wait.first, func() { stop(ErrCameraStalled) })
	defer watchdog.Stop()

	newest := make(chan image.Image, 1)
	go func() {
		defer close(newest)
		for frames := bufio.NewReader(out); ; {
			next, err := readFrame(frames)
			if err != nil {
				return
			}
			watchdog.Reset(wait.next)
			select {
			case <-newest:
			default:
			}
			newest <- next
		}
	}()
	for next := range newest {
		if ctx.Err() == nil {
			frame(next)
		}
	}
	_ = ffmpeg.Wait() // the watchdog ends an ffmpeg that lingers
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return log.explain()
}

func ffmpegArgs(input []string, fps int) []string {
	// The fps filter, or a constant output rate, would repeat a frozen camera's last frame.
	filters := fmt.Sprintf("select='not(eq(floor(t*%[1]d),floor(prev_selected_t*%[1]d)))',"+
		"scale='min(iw,%[2]d)':'min(ih,%[2]d)':force_original_aspect_ratio=decrease", fps, frameSide)
	args := append([]string{"-nostdin", "-loglevel", "error", "-threads", "1"}, input...)
	return append(args, "-an", "-vf", filters, "-fps_mode", "passthrough",
		"-threads", "1", "-c:v", "pam", "-pix_fmt", "rgba", "-f", "image2pipe", "-flush_packets", "1", "pipe:1")
}

// readFrame reads one PAM picture: a text header, then raw pixels.
func readFrame(r *bufio.Reader) (image.Image, error) {
	var width, height int
	const header = "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
	if _, err := fmt.Fscanf(r, header, &width, &height); err != nil {
		return nil, err
	}
	if min(width, height) < 1 || max(width, height) > frameSide {
		return nil, fmt.Errorf("ffmpeg sent a frame of %d by %d", width, height)
	}
	frame := image.NewRGBA(image.Rect(0, 0, width, height))
	_, err := io.ReadFull(r, frame.Pix)
	return frame, err
}

// lastWords keeps the end of ffmpeg's log.
type lastWords struct{ text []byte }

func (l *lastWords) Write(p []byte) (int, error) {
	l.text = append(l.text, p...)
	l.text = l.text[max(0, len(l.text)-4096):]
	return len(p), nil
}

// explain answers in fixed words, since ffmpeg's own repeat the address and its password.
func (l *lastWords) explain() error {
	for _, known := range [][2]string{
		{"Unrecognized option", "ffmpeg 5.1 or later is needed"},
		{"401 Unauthorized", "it refused the user name or password"},
		{"404 Not Found", "it has no stream at that path"},
		{"Connection refused", "it refused the connection"},
		{"No route to host", "it cannot be reached"},
		{"timed out", "it cannot be reached"},
		{"Permission denied", "this user may not open it"},
		{"resource busy", "another program is using it"},
		{"No such", "there is no such device"},
		{"Invalid device index", "there is no such device"},
		{"device not found", "there is no such device"},
		{"Invalid data", "it is not a video that ffmpeg can read"},
	} {
		if strings.Contains(string(l.text), known[0]) {
			return fmt.Errorf("%w: %s", ErrCameraEnded, known[1])
		}
	}
	return ErrCameraEnded
}
