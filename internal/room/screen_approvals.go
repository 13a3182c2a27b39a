package room

// ShowsApprovals reports whether the room's screen may now list what waits for its viewer. Call it on the loop.
func (r *Room) ShowsApprovals(viewer string) bool {
	return r.screen != nil && r.screen.View(viewer).ShowApprovals
}
