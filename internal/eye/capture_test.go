package eye

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"net"
	"net/textproto"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/testkit"
)

// video makes a file of 25 frames, each brighter than the last, and passes them through more filters.
func video(t *testing.T, filters string) string {
	path := filepath.Join(t.TempDir(), "a camera.mkv")
	source := "color=s=64x48:r=25:d=1,format=gray,geq=lum=N*10" + filters
	ffmpeg := exec.Command(testkit.Program(t, "ffmpeg"), "-f", "lavfi", "-i", source, "-fps_mode", "passthrough", "-c:v", "ffv1", path)
	if output, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

func frameNumber(frame image.Image) int { return (int(frame.(*image.RGBA).Pix[0]) + 5) / 10 }

func TestCaptureThinsFramesAndRepeatsNone(t *testing.T) {
	var got []int
	withGap := video(t, ",select='not(between(n,8,19))',scale=2000:100")
	err := Capture(t.Context(), withGap, 5, func(frame image.Image) {
		if got = append(got, frameNumber(frame)); frame.Bounds() != image.Rect(0, 0, 1280, 64) {
			t.Errorf("a frame is %v", frame.Bounds())
		}
	})
	// A busy machine may drop any but the last.
	possible := slices.DeleteFunc([]int{0, 5, 20}, func(n int) bool { return n != 20 && !slices.Contains(got, n) })
	if !errors.Is(err, ErrCameraEnded) || !slices.Equal(got, possible) {
		t.Errorf("frames %v, then %v", got, err)
	}
}

func TestSlowCallerGetsTheNewestFrame(t *testing.T) {
	var got []int
	_ = Capture(t.Context(), video(t, ""), 25, func(frame image.Image) {
		if got = append(got, frameNumber(frame)); len(got) == 1 {
			time.Sleep(1500 * time.Millisecond)
		}
	})
	if len(got) == 0 || len(got) > 12 || got[len(got)-1] != 24 {
		t.Errorf("frames %v", got)
	}
}

func TestCaptureEndsOnAStallOrWhenCancelled(t *testing.T) {
	frozen := video(t, ",setpts='PTS+gt(N,10)*60/TB'")
	input := must(inputArgs(t.Context(), "linux", frozen))
	err := capture(t.Context(), input, 5, patience{20 * time.Second, 500 * time.Millisecond}, func(image.Image) {})
	if !errors.Is(err, ErrCameraStalled) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := Capture(ctx, frozen, 5, func(image.Image) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// networkCamera answers every RTSP request on loopback with one status. Asked to play, it streams a test card.
func networkCamera(t *testing.T, status string) string {
	const description = "v=0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 MP4V-ES/90000\r\na=control:card\r\n"
	ctx, program := t.Context(), testkit.Program(t, "ffmpeg")
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		for requests := textproto.NewReader(bufio.NewReader(conn)); ; {
			request, _ := requests.ReadLine()
			header, err := requests.ReadMIMEHeader()
			if err != nil {
				return
			}
			_, _ = fmt.Fprintf(conn, "RTSP/1.0 %s\r\nCSeq: %s\r\nSession: 1\r\nTransport: RTP/AVP/TCP;interleaved=0-1\r\n"+
				"Content-Length: %d\r\n\r\n%s", status, header.Get("CSeq"), len(description), description)
			if strings.HasPrefix(request, "PLAY") {
				streamTestCard(ctx, program, conn)
				return
			}
		}
	}()
	return listener.Addr().String()
}

func streamTestCard(ctx context.Context, ffmpeg string, conn net.Conn) {
	packets := must(net.ListenPacket("udp", "127.0.0.1:0"))
	go func() {
		defer packets.Close()
		_ = exec.CommandContext(ctx, ffmpeg, "-re", "-f", "lavfi", "-i", "testsrc=s=64x48:d=20", "-c:v", "mpeg4",
			"-f", "rtp", "-rtpflags", "skip_rtcp", "rtp://"+packets.LocalAddr().String()).Run()
	}()
	for packet := make([]byte, 2048); ; {
		n, _, err := packets.ReadFrom(packet)
		if err != nil {
			return
		}
		_, _ = conn.Write(append([]byte{'$', 0, byte(n >> 8), byte(n)}, packet[:n]...))
	}
}

func TestCaptureFromANetworkCamera(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got image.Rectangle
	err := Capture(ctx, "rtsp://"+networkCamera(t, "200 OK")+"/live", 5, func(frame image.Image) {
		got = frame.Bounds()
		cancel()
	})
	if got != image.Rect(0, 0, 64, 48) {
		t.Errorf("a frame of %v, then %v", got, err)
	}
}

func TestCameraErrorsNameTheCauseAndNotThePassword(t *testing.T) {
	for source, cause := range map[string]string{
		"rtsp://me:hunter2@" + networkCamera(t, "401 Unauthorized"):            "refused the user name or password",
		"rtsp://" + networkCamera(t, "404 Not Found") + "/live?secret=hunter2": "no stream at that path",
		"rtsp://me:hunter2 %@" + networkCamera(t, "200 OK"):                    "malformed",
		"http://me:hunter2@" + networkCamera(t, "200 OK"):                      "must start with rtsp",
		"me:hunter2@" + networkCamera(t, "200 OK"):                             "not a device",
	} {
		err := Capture(t.Context(), source, 1, func(image.Image) { t.Error("got a frame") })
		if !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

// These sources are only parsed: nothing is opened.
func TestSources(t *testing.T) {
	for _, test := range []struct{ goos, source, want string }{
		{"linux", "default", "-f v4l2 -i /dev/video0"},
		{"linux", "2", "-f v4l2 -i /dev/video2"},
		{"darwin", "FaceTime HD Camera", "-f avfoundation -framerate 30 -i FaceTime HD Camera:none"},
		{"linux", "RTSP://me:p%40ss@192.168.1.9/a?b=c", "-i rtsp://me:p%40ss@192.168.1.9/a?b=c"},
		{"linux", "rtsp://localhost:8554/a", "-i rtsp://127.0.0.1:8554/a"},
		{"linux", "rtsps://[fd00::9]/a", "-i rtsps://[fd00::9]/a"},
		{"linux", "rtsp://203.0.113.9/a", "private address"},
		{"linux", "rtsp://192.168.1.9@[2001:db8::9]/a", "private address"},
		{"linux", "", "that exists"},
	} {
		args, err := inputArgs(t.Context(), test.goos, test.source)
		got := strings.Join(args, " ")
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, test.want) {
			t.Errorf("%q: got %q, want %q", test.source, got, test.want)
		}
	}
}
