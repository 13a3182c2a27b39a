package testkit

import "time"

// patience is long for the sake of a busy machine. Only a failing test uses it up.
const patience = 2 * time.Minute

// Eventually waits for a condition, and reports false if it never comes to hold.
func Eventually(holds func() bool) bool {
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; !holds(); pause = min(2*pause, 20*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}
