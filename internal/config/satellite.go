package config

// A Satellite is the host and port of a Wyoming satellite. The empty one is none.
type Satellite string

func (r *Room) tidySatellite()                        {}
func (r Room) checkSatellite(earlier []Room) *problem { return nil }
