package config

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/localnet"
)

var (
	spokenName = lazy.Regexp(`^\pL[\pL\pM '’.-]*$`)
	roomName   = lazy.Regexp(`^[\pL\pN][\pL\pM\pN '’_-]*$`)
	voiceName  = lazy.Regexp(`^([a-z]{2,3})_([a-z]{2})(-\w+-\w+)$`)
)

// A problem is a value that cannot be used, and the path of its key.
type problem struct{ key, complaint string }

// tidy fills in defaults and gives each value its one spelling.
func (c *Config) tidy() {
	defaults := Default()
	c.Name = cmp.Or(words(c.Name), defaults.Name)
	c.Voice = cmp.Or(keyword(c.Voice), defaults.Voice)
	if parts := voiceName().FindStringSubmatch(c.Voice); parts != nil {
		c.Voice = parts[1] + "_" + strings.ToUpper(parts[2]) + parts[3]
	}
	c.Guests = cmp.Or(keyword(c.Guests), defaults.Guests)
	c.Listen = cmp.Or(keyword(c.Listen), defaults.Listen)
	if port, ok := strings.CutPrefix(c.Listen, "localhost:"); ok {
		c.Listen = net.JoinHostPort("127.0.0.1", port)
	} else if isNone(c.Listen) {
		c.Listen = NoListener
	}
	if len(c.Rooms) == 0 {
		c.Rooms = defaults.Rooms
	}
	for i := range c.Rooms {
		r := &c.Rooms[i]
		r.Name = cmp.Or(keyword(r.Name), DefaultRoom)
		r.Comforts = cmp.Or(keyword(r.Comforts), ComfortsNobody)
		r.Microphone, r.Speaker = soundDevice(r.Microphone), soundDevice(r.Speaker)
		r.Camera, r.DoorCamera = camera(r.Camera), camera(r.DoorCamera)
		r.tidySatellite()
	}
	c.Sentences.tidy()
	c.QuietHours.tidy()
	c.Matter.tidy()
	c.Tools.tidy()
	c.Agents.tidy()
	c.Privacy.Classifier = cmp.Or(keyword(c.Privacy.Classifier), ClassifierNone)
	c.Conversation.URL = strings.TrimSpace(c.Conversation.URL)
}

func words(text string) string   { return strings.Join(strings.Fields(text), " ") }
func keyword(text string) string { return strings.ToLower(words(text)) }

func isNone(device string) bool {
	return slices.Contains([]string{NoDevice, "off", "no", "false"}, keyword(device))
}

func soundDevice(name string) string {
	switch {
	case isNone(name):
		return NoDevice
	case keyword(name) == "default":
		return ""
	}
	return strings.TrimSpace(name)
}

func camera(source string) string {
	if isNone(source) {
		return ""
	}
	return strings.TrimSpace(source)
}

func (c *Config) check() *problem {
	if !isName(spokenName(), c.Name) {
		return &problem{"name", "must be up to 40 letters, spelled as it is spoken"}
	}
	if !voiceName().MatchString(strings.ToLower(c.Voice)) {
		return &problem{"voice", "must name a Piper voice, such as " + Default().Voice}
	}
	if address, err := netip.ParseAddrPort(c.Listen); c.Listen != NoListener && (err != nil || !address.Addr().IsLoopback()) {
		return &problem{"listen", "must be a loopback address and a port, such as " + Default().Listen + ", or none"}
	}
	for i, room := range c.Rooms {
		if p := room.check(c.Rooms[:i]); p != nil {
			p.key = fmt.Sprintf("rooms[%d].%s", i, p.key)
			return p
		}
	}
	return cmp.Or(oneOf("guests", c.Guests, GuestsChat, GuestsSilent), c.Conversation.check(), c.Guard.check(), c.Privacy.check(),
		c.Sentences.check(), c.QuietHours.check(), c.Matter.check(), c.Tools.check(), c.Agents.check())
}

func (r Room) check(earlier []Room) *problem {
	if !isName(roomName(), r.Name) {
		return &problem{"name", "must be up to 40 letters, digits and spaces"}
	}
	for _, other := range earlier {
		if other.Name == r.Name {
			return &problem{"name", fmt.Sprintf("makes a second room called %q: give each room its own name", r.Name)}
		}
	}
	return cmp.Or(
		oneOf("comforts", r.Comforts, ComfortsNobody, ComfortsMembers, ComfortsAnyone),
		checkMasks("masks", r.Masks),
		checkMasks("door_masks", r.DoorMasks),
		r.checkSatellite(earlier),
	)
}

func checkMasks(key string, masks [][4]float64) *problem {
	isSpan := func(from, to float64) bool { return 0 <= from && from < to && to <= 1 }
	for _, m := range masks {
		if !isSpan(m[0], m[2]) || !isSpan(m[1], m[3]) {
			return &problem{key, "must each be [left, top, right, bottom], in fractions of the picture from 0 to 1"}
		}
	}
	return nil
}

func (c Conversation) check() *problem {
	switch {
	case c.URL != "" && c.File != "":
		return &problem{"conversation.file", "is for the supervised server: give it or url, not both"}
	case c.URL == "" && c.APIKeyFile != "":
		return &problem{"conversation.api_key_file", "needs conversation.url"}
	case c.URL == "" && c.Model != "":
		return &problem{"conversation.model", "needs conversation.url; for a GGUF file, use conversation.file"}
	case c.URL == "":
		return nil
	}
	if _, err := localnet.CheckURL(c.URL); err != nil {
		return &problem{"conversation.url", "is refused: " + err.Error()}
	}
	return nil
}

func (g Guard) check() *problem {
	switch {
	case g.PostgresURLFile != "" && g.SecretFile == "":
		return &problem{"guard.postgres_url_file", "needs guard.secret_file, so that replicas accept each other's permits"}
	case g.PostgresURLFile == "" && g.SecretFile != "":
		return &problem{"guard.secret_file", "needs guard.postgres_url_file"}
	}
	return nil
}

func oneOf(key, value string, choices ...string) *problem {
	if slices.Contains(choices, value) {
		return nil
	}
	return &problem{key, fmt.Sprintf("cannot be %.40q: use one of %s", value, strings.Join(choices, ", "))}
}

func isName(pattern *regexp.Regexp, text string) bool {
	return utf8.RuneCountInString(text) <= 40 && pattern.MatchString(text)
}
