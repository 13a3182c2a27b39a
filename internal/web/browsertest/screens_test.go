package browsertest

import (
	"path"
	"testing"
)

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

	wall.types("Is the front door locked?")
	d.await("said")
	wall.types("Dim the kitchen lights to 40%")
	d.await("acted", "type=light.turn_on")
	d.await("said")
	wall.passes("wall-conversation")
	wall.types("Unlock the front door")
	d.await("asked")
	wall.passes("wall-waiting", "Deny")
	wall.click("Deny")
	d.await("refused")

	phone.reload()
	phone.passes("signin", "Welcome home")
	wall.pair(d, phone)
	wall.open(d.url + "#/wall")
	wall.types(privateQuestion)
	d.await("sent_to_phone")
	for range 2 { // two refusals are an incident
		wall.types("Turn on the sauna heater")
		d.await("said")
	}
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
	}
}
