package privacy

import (
	"fmt"
	"strings"
)

// A Source tags the tool whose result a reply may draw on. It sets the lowest level that the reply can have.
// A tag that is none of the constants counts as secret.
type Source string

// The known tags.
const (
	OTP      Source = "otp"
	Bank     Source = "bank"
	Health   Source = "health"
	Email    Source = "email"
	Calendar Source = "calendar"
	Matter   Source = "matter"
)

var sourceCategories = map[Source]Category{
	OTP: CategoryCode, Bank: CategoryMoney, Health: CategoryHealth,
	Email: CategoryCorrespondence, Calendar: CategoryCalendar, Matter: CategoryLegal,
}

// ParseSource reads a tag in any letter case, and refuses one it does not know.
func ParseSource(tag string) (Source, error) {
	source := Source(strings.ToLower(strings.TrimSpace(tag)))
	if _, known := sourceCategories[source]; !known {
		return "", fmt.Errorf("unknown source %.40q: use one of otp, bank, health, email, calendar, matter", tag)
	}
	return source, nil
}

// UnmarshalText is ParseSource.
func (s *Source) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSource(string(text))
	return err
}

// Level is the floor that the tag sets.
func (s Source) Level() Level { return levelOf(s.kind()) }
