package approval

import (
	"fmt"
	"slices"
	"strings"
)

// A Tier is the proof that an action needs. The zero Tier is no tier at all, and allows nothing.
type Tier uint8

// The tiers, from least proof to most.
const (
	None           Tier = iota + 1 // the request itself is enough
	Voice                          // a read-back, then a plain yes in the requester's voice
	VoiceChallenge                 // a read-back, then one-time words in the requester's voice
	PhoneTap                       // a signature from the approver's key
	Deny                           // nothing will do
)

var tierNames = names{None: "none", Voice: "voice", VoiceChallenge: "voice_challenge", PhoneTap: "phone_tap", Deny: "deny"}

func (t Tier) String() string { return tierNames.of(uint8(t)) }

// MarshalText writes the tier's name.
func (t Tier) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a tier's name.
func (t *Tier) UnmarshalText(text []byte) error { return tierNames.parse("tier", text, (*uint8)(t)) }

// Spoken reports whether the tier's proof is given aloud.
func (t Tier) Spoken() bool { return t == Voice || t == VoiceChallenge }

// A Source is where the idea for an action came from.
type Source uint8

// The sources. All but UserVoice raise the tier by one.
const (
	AgentInitiated Source = iota // the agent's own idea, or not stated
	UserVoice                    // the person asked for it
	FromContent                  // proposed with a mail, page or other outside text in view
)

var sourceNames = names{AgentInitiated: "agent_initiated", UserVoice: "user_voice", FromContent: "from_content"}

func (s Source) String() string { return sourceNames.of(uint8(s)) }

// MarshalText writes the source's name.
func (s Source) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a source's name.
func (s *Source) UnmarshalText(text []byte) error {
	return sourceNames.parse("source", text, (*uint8)(s))
}

// names are the text forms of an enumeration, by value.
type names []string

func (n names) of(value uint8) string {
	if int(value) >= len(n) {
		return ""
	}
	return n[value]
}

func (n names) parse(kind string, text []byte, into *uint8) error {
	value := slices.Index(n, string(text))
	if value < 0 {
		return fmt.Errorf("unknown %s %.40q: use %s", kind, text, strings.TrimPrefix(strings.Join(n, ", "), ", "))
	}
	*into = uint8(value)
	return nil
}
