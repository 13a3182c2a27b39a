package room

// SetMidTurn stands for the room's ear being in the middle of a turn, or having finished it.
func (r *Room) SetMidTurn(midTurn bool) { r.calls.hearing(r, midTurn) }
