package errands

// Phrases are the beginnings of common errands, for steering recognition.
func Phrases() []string {
	return []string{
		"set a timer for", "cancel the timer", "pause the timer", "resume the timer", "how long is left on the timer",
		"set an alarm for", "wake me up at", "cancel my alarm", "snooze", "remind me to", "remind me in", "what are my reminders",
		"to the shopping list", "what's on the shopping list", "remember that", "forget that", "announce that",
		"what's on my calendar", "what do my documents say about",
	}
}
