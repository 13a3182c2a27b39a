package config

type Sentences []struct{}

func (s *Sentences) tidy()                                 {}
func (s Sentences) check() *problem                        { return nil }
func (s Sentences) loosenings(next Sentences) []string     { return nil }
func (s Sentences) noLooserThan(limit Sentences) Sentences { return limit }
