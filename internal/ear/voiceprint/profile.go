package voiceprint

import "github.com/sotto/sotto/presence"

// A Profile is an enrolled voice. The zero Profile matches nothing.
type Profile struct {
	Centres []presence.Embedding `json:"centres"`
}
