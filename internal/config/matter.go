package config

import "strings"

// Matter says where the owners' documents are.
type Matter struct {
	Folder string `yaml:"folder"` // "" is no matter
}

func (m *Matter) tidy() {
	if m.Folder = strings.TrimSpace(m.Folder); m.Folder == "~" {
		m.Folder = "~/"
	}
}

func (m Matter) check() *problem {
	if strings.Contains(m.Folder, "://") {
		return &problem{"matter.folder", "must be the path of a folder on this computer, not an address"}
	}
	return nil
}

func (m Matter) loosenings(next Matter) []string {
	if next.Folder == "" || next.Folder == m.Folder {
		return nil
	}
	return []string{"Read the documents in " + next.Folder}
}

func (m Matter) noLooserThan(limit Matter) Matter {
	if m.Folder == "" {
		return m
	}
	return limit
}

func (m *Matter) paths() []*string { return []*string{&m.Folder} }
