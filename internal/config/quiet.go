package config

type QuietHours struct{}

func (q *QuietHours) tidy()          {}
func (q QuietHours) check() *problem { return nil }
