package browsertest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/webauthn"
	"github.com/chromedp/chromedp"

	"github.com/sotto/sotto/internal/testkit"
)

// A screen is one person's device: a Chromium of its own, with its own cookies and passkeys.
type screen struct {
	t    *testing.T
	name string
	ctx  context.Context
	size size

	microphone, camera string // the files that its fake devices play

	inspecting bool // every screen that it passes is inspected

	// offline excuses failed requests, while the test has the daemon stopped.
	offline atomic.Bool
}

type size struct{ width, height int64 }

var (
	desktop = size{1280, 800}
	handset = size{390, 844}
)

func chromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{
		os.Getenv("SOTTO_CHROMIUM"), "chromium", "chromium-browser", "google-chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Lacks(t, "no Chromium: install it, or set SOTTO_CHROMIUM")
	return ""
}

func openScreen(t *testing.T, name string, size size) *screen {
	t.Helper()
	dir := t.TempDir()
	s := &screen{t: t, name: name, size: size, microphone: filepath.Join(dir, "microphone.wav"), camera: filepath.Join(dir, "camera.y4m")}
	s.willHear(silence(1))
	s.sees(nil)
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium(t)),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("disable-features", "Translate,AudioServiceSandbox"), // the sandbox would hide the microphone's file
		chromedp.Flag("disable-audio-output", true),
		chromedp.Flag("use-fake-device-for-media-stream", true),
		chromedp.Flag("use-file-for-fake-audio-capture", s.microphone+"%noloop"),
		chromedp.Flag("use-file-for-fake-video-capture", s.camera),
	})...)
	s.ctx, _ = chromedp.NewContext(ctx)
	var watching sync.WaitGroup
	t.Cleanup(func() {
		s.leavePicture()
		stopBrowser()
		watching.Wait()
	})
	messages := chromedp.Console(s.ctx)
	watching.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			if s.isFault(m) {
				t.Errorf("the %s's console: %s (%s)", name, m.Text, m.URL)
			}
		}
	})
	call(s, webauthn.Enable, webauthn.EnableParams{})
	call(s, webauthn.AddVirtualAuthenticator, webauthn.AddVirtualAuthenticatorParams{Options: &webauthn.VirtualAuthenticatorOptions{
		Protocol: "ctap2", Transport: "internal",
		HasResidentKey: true, HasUserVerification: true, IsUserVerified: true, AutomaticPresenceSimulation: true,
	}})
	call(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	s.permit("microphone", browser.PermissionSettingGranted)
	s.permit("camera", browser.PermissionSettingGranted)
	s.resize(size, "light")
	return s
}

// isFault holds for errors, which include what the content security policy blocked.
// Status 428 is how the server asks for a passkey.
func (s *screen) isFault(m chromedp.ConsoleMessage) bool {
	failedRequest := m.Source == "network" || strings.HasPrefix(m.Text, "Failed to load")
	if failedRequest && (s.offline.Load() || strings.Contains(m.Text, "status of 428")) {
		return false
	}
	return m.Type == chromedp.ConsoleError || m.IsException() || m.Source == "security"
}

func (s *screen) permit(device string, setting browser.PermissionSetting) {
	s.t.Helper()
	_, err := chromedp.CallBrowser(s.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: device}, Setting: setting,
	})
	check(s.t, err)
}

func (s *screen) resize(to size, scheme string) {
	s.t.Helper()
	run(s, chromedp.EmulateViewport(to.width, to.height))
	call(s, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

func attempt[T any](s *screen, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(s.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](s *screen, action chromedp.Action[T]) T {
	s.t.Helper()
	result, err := attempt(s, action)
	check(s.t, err)
	return result
}

func call[P, R any](s *screen, command cdp.Command[P, R], params P) R {
	s.t.Helper()
	return run(s, func(ctx context.Context, _ *chromedp.Target) (R, error) { return chromedp.Call(ctx, command, params) })
}
