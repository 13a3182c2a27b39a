package presence

import (
	"fmt"
	"time"
)

// A Band is how well a voice or face fits a member. The zero Band rejects.
type Band uint8

// The bands, from worst fit to best.
const (
	Reject Band = iota
	Uncertain
	Accept
)

var bandNames = [...]string{Reject: "reject", Uncertain: "uncertain", Accept: "accept"}

func (b Band) String() string {
	if int(b) >= len(bandNames) {
		return bandNames[Reject]
	}
	return bandNames[b]
}

// MarshalText writes the band's name.
func (b Band) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a band's name.
func (b *Band) UnmarshalText(text []byte) error {
	for band, name := range bandNames {
		if name == string(text) {
			*b = Band(band)
			return nil
		}
	}
	return fmt.Errorf("unknown band %q: use accept, uncertain or reject", text)
}

// A Stamp says whose voice or face this is. The zero Stamp is nobody's.
type Stamp struct {
	Member string        // the best match, whatever the band; empty when nobody is enrolled
	Score  float64       // cosine similarity to that member
	Band   Band          // Uncertain too when a second member also fits
	Speech time.Duration // how much speech a voice stamp rests on
}

// Accepted returns the member whom the stamp vouches for, or "".
func (s Stamp) Accepted() string {
	if s.Band != Accept {
		return ""
	}
	return s.Member
}

// Cuts divide scores into bands. The zero Cuts accept nothing.
type Cuts struct {
	Accept float64 `json:"accept"` // this score and above is accepted
	Reject float64 `json:"reject"` // below this is rejected; between the two is uncertain
}

// Band returns the band of a score. A score that is not a number is rejected.
func (c Cuts) Band(score float64) Band {
	switch {
	case c == Cuts{}:
		return Reject
	case score >= c.Accept:
		return Accept
	case score >= c.Reject:
		return Uncertain
	default:
		return Reject
	}
}
