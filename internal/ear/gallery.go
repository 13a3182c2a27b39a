package ear

import (
	"time"

	"github.com/sotto/sotto/internal/ear/voiceprint"
	"github.com/sotto/sotto/presence"
)

// A Profile is an enrolled voice. It can be stored as JSON.
type Profile = voiceprint.Profile

// A Gallery holds the voices that the ear knows.
type Gallery struct {
	Members map[string]Profile
	Own     Profile    // the assistant's voice
	Cuts    LengthCuts // when empty, the shipped ones
}

// A LengthCut holds the cuts for one length of speech.
type LengthCut struct {
	Speech time.Duration `json:"speech"`
	presence.Cuts
}

// LengthCuts holds cuts for several lengths of speech, shortest first.
type LengthCuts []LengthCut
