package room

// Beckon takes a device's own wake word for the assistant's name.
func (r *Room) Beckon() { r.conductor.Beckon(r.Loop.Now()) }

// Speaking reports whether a reply is unfinished. It may be called from anywhere.
func (r *Room) Speaking() bool { return r.attention.Load().speaking }

// Engaged reports whether the room is thinking, speaking or awaiting an answer. Call it off the loop.
func (r *Room) Engaged() (engaged bool) {
	r.Loop.Call(func() { engaged = r.State().Busy || r.conductor.Pending() })
	return engaged
}
