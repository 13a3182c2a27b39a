package browsertest

import (
	"path"
	"strings"
	"testing"
)

// dialogs names the buttons that open one, on each page of the panel.
var dialogs = map[string][]string{
	"members": {"Add member", "Enrol voice", "Enrol face", "Forget"},
	"rooms":   {"Add room", "Masks", "Add camera"},
	"devices": {"Pair a Wall", "Add a passkey", "Change the address", "Revoke"},
	"tokens":  {"New token"},
	"ledger":  {"Why"},
}

// TestScreens goes through every screen without a voice or a face.
// None may scroll sideways or have a control that a screen reader could not name.
func TestScreens(t *testing.T) {
	needModels(t)
	d := startDaemon(t)
	wall, phone := openScreen(t, "wall", desktop), openScreen(t, "phone", handset)
	wall.inspecting, phone.inspecting = true, true

	phone.open(d.url)
	phone.passes("signin-not-set-up", "not set up yet")
	wall.makeFirstPasskey(d)
	wall.click("Skip for now")
	wall.passes("setup-face", "Start camera")
	wall.click("Skip for now")
	wall.finishSetUp()
	wall.passes("wall-idle")

	wall.types("Unlock the front door")
	d.await("asked")
	wall.passes("wall-waiting", "Deny")
	wall.click("Deny")
	d.await("refused")

	phone.reload()
	phone.passes("signin", "Welcome home")
	wall.pair(d, phone)
	wall.open(d.url + "#/wall")
	wall.types("Dim the kitchen lights to 40%")
	d.await("acted", "type=light.turn_on")
	d.await("said")
	wall.types("Set a timer for two hours")
	wall.reads(`(2:00|1:59):\d\d`)
	d.await("said")
	wall.types(privateQuestion)
	wall.shows("on your phone")
	wall.hides("Stop")
	wall.passes("wall-conversation")
	wall.types("Turn on the sauna heater")
	d.await("refused")
	wall.types("Turn on the sauna heater")
	d.await("incident")
	wall.types("Open the garage door")
	phone.passes("phone-approval", "garage door", "Allow")
	phone.click("Allow")
	d.await("acted", "type=cover.open_cover")
	phone.click("Notify by ntfy")
	phone.passes("phone-ntfy", "Notices by ntfy")

	wall.click("Control panel")
	wall.shows("Devices and keys")
	for _, url := range run(wall, ask[[]string]("panelPages")) {
		wall.open(url)
		wall.passes("panel-" + path.Base(url))
		for _, button := range dialogs[path.Base(url)] {
			wall.click(button)
			wall.passes("dialog-" + strings.ReplaceAll(strings.ToLower(button), " ", "-"))
			wall.click("Close")
		}
	}

	phone.click("Close")
	phone.cookiesAreWorthless(d)
	phone.exports(d, "garage door")

	wall.click("The Wall")
	wall.shows("holds authority")
	wall.offline.Store(true)
	phone.offline.Store(true)
	d.stop()
	wall.passes("wall-offline", "The connection was lost")
}
