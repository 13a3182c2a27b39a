package ear

import (
	"slices"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

// Only a rejected voice is refused as a guest's. An uncertain one is asked to say more.
func TestAQuietOwnerAcrossTheRoomIsNoStranger(t *testing.T) {
	t.Parallel()
	e, office := wholeEar(t), noisyOffice(t)
	bands := inParallel(sample(readers(t), 6), func(rows []testkit.Row) (bands []presence.Band) {
		h := Hints{Voices: Gallery{Members: map[string]Profile{"ada": profileOf(e, rows)}}}
		faint := scaled(office(opening(e, rows[5], 3*time.Second), 1), -18)
		for _, ended := range only(Ended, listen(t, e, h, silence(500*ms), faint)) {
			bands = append(bands, ended.Turn.Stamp.Band)
		}
		return bands
	})
	t.Logf("the bands of each owner's turns: %v", bands)
	for i, heard := range bands {
		if len(heard) == 0 || slices.Contains(heard, presence.Reject) {
			t.Errorf("owner %d was heard as %v", i, heard)
		}
	}
}
