package browsertest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/sotto/sotto/internal/testkit/ntfytest"
)

// The steps that more than one test takes. Each inspects the screens on its way, if the test asked for that.

const typingBox = "Type to Jarvis"

func (s *screen) makeFirstPasskey(d *daemon) {
	s.t.Helper()
	s.open(d.setupURL)
	s.passes("setup-address", "Welcome to Sotto")
	s.click("Continue")
	s.fill("Your name", "Ada")
	s.passes("setup-passkey", "Make your passkey")
	s.click("Create a passkey")
	s.passes("setup-voice", "Teach Sotto your voice")
}

func (s *screen) finishSetUp() {
	s.t.Helper()
	s.passes("setup-comforts", "by voice alone")
	s.click("Members")
	s.click("Save comforts")
	s.passes("setup-wall", "Give the room a Wall")
	s.click("Make this browser the Wall")
	s.passes("setup-command", "Try a first command")
	s.click("Unlock and open the Wall")
	s.shows("Ada holds authority")
}

// pair takes the link from the owner's panel to the phone, and the code back.
func (s *screen) pair(d *daemon, phone *screen) {
	s.t.Helper()
	s.open(d.url + "#/panel/devices")
	s.click("Pair a phone")
	s.click("Show QR code")
	link := s.reads(`http\S+#/pair/\S+`)
	s.passes("pair-link")
	phone.open(link)
	phone.fill("Device name", "Ada's phone")
	phone.passes("pair-name")
	phone.click("Pair")
	s.fill("Code", phone.reads(`\d{3} ?\d{3}`))
	phone.passes("pair-code")
	s.passes("pair-confirm")
	s.click("Confirm")
	phone.passes("pair-passkey", "Make this phone’s passkey")
	phone.click("Create a passkey")
	phone.passes("phone-empty", "Nothing is waiting")
	s.click("Done")
}

func (s *screen) asksForNotices(ntfy *ntfytest.Server) {
	s.t.Helper()
	s.click("Notify by ntfy")
	s.fill("Server", ntfy.URL)
	s.fill("Topic", topic)
	s.fill("Access token", ntfytest.Token)
	s.click("Save")
	s.shows(ntfy.URL + "/" + topic)
}

// exports downloads the member's data, which must hold the words.
func (s *screen) exports(d *daemon, words string) {
	s.t.Helper()
	folder := s.t.TempDir()
	_, err := chromedp.CallBrowser(s.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder,
	})
	check(s.t, err)
	s.open(d.url + "#/panel/members")
	s.click("Export my data")
	s.until("saved an export with "+words, func() bool {
		saved, _ := os.ReadFile(filepath.Join(folder, "sotto-export.json"))
		return strings.Contains(string(saved), words)
	})
}

// types sends a turn from the Wall, and waits until the box is free for the next.
func (s *screen) types(text string) {
	s.t.Helper()
	s.fill(typingBox, text)
	s.click("Send")
	s.until("sent what was typed", func() bool { return s.value(typingBox) == "" })
}

// reads returns the first thing on the page that fits a pattern.
func (s *screen) reads(pattern string) (found string) {
	s.t.Helper()
	s.until("showed "+pattern, func() bool {
		found = regexp.MustCompile(pattern).FindString(s.text())
		return found != ""
	})
	return found
}

// passes waits for a screen, and inspects it if the test is about looks.
func (s *screen) passes(name string, texts ...string) {
	s.t.Helper()
	if s.shows(texts...); s.inspecting {
		s.inspect(name)
	}
}
