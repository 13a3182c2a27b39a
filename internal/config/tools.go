package config

type Tools struct{}

func (t *Tools) tidy()                         {}
func (t Tools) check() *problem                { return nil }
func (t Tools) loosenings(next Tools) []string { return nil }
func (t Tools) noLooserThan(limit Tools) Tools { return limit }
func (t *Tools) paths() []*string              { return nil }
