package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"
)

var pictureDir = os.Getenv("SOTTO_SCREENSHOTS")

// inspect checks the screen at both widths and, when pictures are wanted, takes them in light and dark.
func (s *screen) inspect(name string) {
	s.t.Helper()
	if !strings.HasPrefix(name, os.Getenv("SOTTO_SCREEN")) {
		return
	}
	defer s.resize(s.size, "light")
	run(s, ask[chromedp.Void]("settle"))
	for _, size := range []size{desktop, handset} {
		s.resize(size, "light")
		if wide := run(s, ask[string]("overflow")); wide != "" {
			s.t.Errorf("%s at %d px scrolls sideways, %s", name, size.width, wide)
		}
		if roles := s.unnamedControls(); roles != nil {
			s.t.Errorf("%s at %d px has no accessible name for: %v", name, size.width, roles)
		}
		if pictureDir == "" {
			continue
		}
		for _, scheme := range []string{"light", "dark"} {
			s.resize(size, scheme)
			check(s.t, s.photograph(fmt.Sprintf("%s-%d-%s", name, size.width, scheme)))
		}
	}
}

// unnamedControls asks Chromium what a screen reader would be told.
func (s *screen) unnamedControls() (roles []string) {
	s.t.Helper()
	needNames := []string{"button", "link", "textbox", "searchbox", "combobox", "checkbox", "radio", "switch", "slider", "spinbutton", "tab", "dialog", "image", "meter", "progressbar"}
	word := func(v *accessibility.Value) string {
		if v == nil {
			return ""
		}
		return strings.Trim(string(v.Value), `" `)
	}
	for _, node := range call(s, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		if role := word(node.Role); !node.Ignored && slices.Contains(needNames, role) && word(node.Name) == "" {
			roles = append(roles, role)
		}
	}
	return roles
}

func (s *screen) photograph(name string) error {
	picture, err := attempt(s, chromedp.FullScreenshot(100))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(pictureDir, 0o750); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(pictureDir, name+".png"), picture, 0o600)
}

func (s *screen) leavePicture() {
	if s.t.Failed() && pictureDir != "" {
		_ = s.photograph("failed-" + s.name)
	}
}
