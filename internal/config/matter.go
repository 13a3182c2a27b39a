package config

type Matter struct{}

func (m *Matter) tidy()                           {}
func (m Matter) check() *problem                  { return nil }
func (m Matter) loosenings(next Matter) []string  { return nil }
func (m Matter) noLooserThan(limit Matter) Matter { return limit }
func (m *Matter) paths() []*string                { return nil }
