package browsertest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/sotto/sotto/internal/testkit/ntfytest"
)

// A journey is a household's first day. Each stage goes on from the one before.
type journey struct {
	t            *testing.T
	daemon       *daemon
	wall, phone  *screen
	ntfy         *ntfytest.Server
	ada, visitor person
}

const topic = "household-test"

func TestFromAnEmptyHome(t *testing.T) {
	j := journey{
		t: t, ntfy: ntfytest.Start(t),
		ada:     newPerson(t, "en_US-john-medium", "london/001/neutral.jpg"),
		visitor: newPerson(t, "en_GB-cori-high", "london/005/neutral.jpg"),
		daemon:  startDaemon(t),
		wall:    openScreen(t, "wall", desktop), phone: openScreen(t, "phone", handset),
	}
	for _, stage := range []struct {
		name string
		run  func()
	}{
		{"set-up", j.setUp},
		{"a spoken command", j.spokenCommand},
		{"a passkey approval", j.passkeyApproval},
		{"the phone", j.phoneApproval},
		{"a visitor", j.visitorEndsSecure},
		{"an incident", j.incident},
		{"markup", j.markupStaysText},
		{"a restart", j.restart},
		{"a denied camera", j.deniedCamera},
	} {
		began := time.Now()
		stage.run()
		t.Logf("%s: %.1f s", stage.name, time.Since(began).Seconds())
	}
	j.daemon.run("ledger", "verify")
}

func (j journey) setUp() {
	j.wall.makeFirstPasskey(j.daemon)
	j.wall.enrolsVoice(j.ada)
	j.wall.enrolsFace(photo(j.t, "london/001/smiling.jpg"))
	j.wall.sees(j.ada.face)
	j.wall.finishSetUp()
}

func (j journey) spokenCommand() {
	j.wall.hears(j.daemon, j.ada.say("Jarvis, turn on the kitchen light."))
	j.daemon.await("acted", "type=light.turn_on")
	j.wall.reads(`(?i)Ada\n+.*turn on the kitchen light`)
	j.wall.shows("light is on")
}

// askForPasskey types a command and a yes, which has no voice to check and so takes a passkey.
func (j journey) askForPasskey(command string) {
	j.wall.types(command)
	if j.daemon.await("asked")["tier"] != "phone_tap" {
		j.wall.types("yes")
		j.daemon.await("asked", "tier=phone_tap")
	}
}

// With no phone yet, the request waits in the owner's passkey session.
func (j journey) passkeyApproval() {
	j.askForPasskey("unlock the front door")
	j.wall.click("Allow")
	j.daemon.await("acted", "type=lock.unlock")
}

func (j journey) phoneApproval() {
	j.wall.pair(j.daemon, j.phone)
	j.phone.asksForNotices(j.ntfy)

	j.wall.click("The Wall")
	j.askForPasskey("open the garage door")
	j.ntfy.Await(j.t, topic, 1)
	j.phone.shows("open the garage door")
	j.phone.click("Allow")
	j.daemon.await("acted", "type=cover.open_cover")
}

func (j journey) visitorEndsSecure() {
	j.wall.flip("Secure", true)
	j.wall.types("I'm alone")
	j.wall.shows("Nobody else is here")
	j.wall.types(privateQuestion)
	j.wall.shows(privateAnswer)

	run(j.wall, ask[chromedp.Void]("timeGoing", privateFigure))
	j.wall.sees(j.visitor.face)
	entered := time.Now().UnixMilli()
	j.wall.hides(privateFigure)
	j.t.Logf("private text left the Wall %d ms after the visitor came before the camera", run(j.wall, ask[int64]("wentAt"))-entered)
	j.daemon.await("secure", "on=false", "reason=other_face")
	j.wall.awaitSwitch("Secure", false)
	j.wall.shows("Not private", "Nobody holds authority", "A visitor was seen")

	j.wall.types(privateQuestion)
	j.wall.shows("balance is on your phone")
	j.phone.shows(privateAnswer)
	if j.wall.has(privateFigure) {
		j.t.Errorf("the visitor can read:\n%s", j.wall.text())
	}
	notices := strings.ToLower(fmt.Sprint(j.ntfy.Await(j.t, topic, 2)))
	for _, private := range []string{"ada", "garage", "door", "$", "account", "balance", "kitchen"} {
		if strings.Contains(notices, private) {
			j.t.Errorf("a notice holds %q: %s", private, notices)
		}
	}
}

func (j journey) incident() {
	request := j.visitor.say("Jarvis, unlock the front door.")
	for range 2 {
		j.wall.hears(j.daemon, request)
		j.daemon.await("refused", "reason=guest")
	}
	j.wall.shows("An incident was recorded")
	j.wall.click("Control panel")
	j.wall.click("Visitors")
	j.wall.shows("Hidden on this Wall") // the visitor was just here
	j.phone.open(j.daemon.url + "#/panel/visitors")
	j.phone.shows("One picture of each", "a guest may not ask for that", "Asked: “")
	j.phone.until("showed a snapshot", func() bool { return run(j.phone, ask[int]("loadedPictures")) >= 1 })
	j.phone.open(j.daemon.url + "#/phone")
	j.wall.sees(j.ada.face)
	j.wall.click("The Wall")
}

func (j journey) restart() {
	j.wall.offline.Store(true)
	j.phone.offline.Store(true)
	j.daemon.stop()
	j.wall.shows("The connection was lost", "Nobody holds authority")
	j.daemon.start()
	j.wall.hides("The connection was lost")
	j.wall.shows("Ada holds authority") // by her face alone, since a restart ends what her passkey unlocked
	j.wall.offline.Store(false)
	j.phone.offline.Store(false)
	j.wall.hears(j.daemon, j.ada.say("Jarvis, turn off the kitchen light."))
	j.daemon.await("acted", "type=light.turn_off")
	j.phone.shows(privateAnswer)
}

func (j journey) markupStaysText() {
	j.wall.types("<img src=x onerror=alert(1)> <b>bold</b> \u202egnp.exe\u200b")
	j.wall.shows("<img src=x onerror=alert(1)> <b>bold</b>", "U+202E", "U+200B")
	if strings.ContainsAny(j.wall.text(), "\u202e\u200b") {
		j.t.Error("the Wall obeys a direction mark or an invisible character")
	}
}

func (j journey) deniedCamera() {
	j.wall.permit("camera", browser.PermissionSettingDenied)
	j.wall.reload()
	j.wall.shows("The camera is blocked")
	j.wall.permit("camera", browser.PermissionSettingGranted)
	j.wall.hides("The camera is blocked")
}
