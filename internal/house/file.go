package house

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/internal/yamlfile"
)

//go:embed practice.yaml
var practiceFile []byte

var practice = sync.OnceValue(func() *House {
	h, err := Parse(practiceFile)
	if err != nil {
		panic(err)
	}
	return h
})

// Practice returns the house that stands in until a real one is connected.
func Practice() *House { return practice() }

// PracticeContacts are those whom the practice household already pays and writes to.
var PracticeContacts = []string{"sam", "alex", "mom", "mum", "landlord"}

// IsPracticeContact looks a name up among the PracticeContacts.
func IsPracticeContact(name string) bool { return slices.Contains(PracticeContacts, lower(name)) }

// Load reads a house file.
func Load(path string) (*House, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	h, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return h, nil
}

// Parse reads a house in YAML or JSON.
func Parse(data []byte) (*House, error) {
	var file File
	if err := yamlfile.Decode(data, &file); err != nil {
		return nil, err
	}
	return file.House()
}

// A File is a house as written down, alone or inside another YAML file.
type File struct {
	Areas []struct {
		Name    string   `yaml:"name"`
		Aliases []string `yaml:"aliases"`
		Floor   string   `yaml:"floor"`
	} `yaml:"areas"`
	Entities []fileEntity `yaml:"entities"`
}

type fileEntity struct {
	ID          string         `yaml:"id"`
	EntityID    string         `yaml:"entity_id"`
	Name        string         `yaml:"name"`
	Aliases     []string       `yaml:"aliases"`
	Area        string         `yaml:"area"`
	DeviceClass string         `yaml:"device_class"`
	State       any            `yaml:"state"`
	Attributes  map[string]any `yaml:"attributes"`
	Members     any            `yaml:"members"` // ids, or a scene's ids with their states
}

// House checks the file and builds its house.
func (f File) House() (*House, error) {
	if len(f.Entities) == 0 {
		return nil, errors.New(`the house has no "entities"`)
	}
	areas := make([]Area, len(f.Areas))
	for i, area := range f.Areas {
		if areas[i] = Area(area); phrase(area.Name) == "" {
			return nil, fmt.Errorf("area %d has no name", i+1)
		}
	}
	entities := make([]Entity, len(f.Entities))
	for i, written := range f.Entities {
		var err error
		if entities[i], err = written.entity(); err != nil {
			return nil, fmt.Errorf("entity %d: %w", i+1, err)
		}
	}
	return New(entities, areas)
}

func (f fileEntity) entity() (Entity, error) {
	if f.ID != "" && f.EntityID != "" {
		return Entity{}, errors.New(`give "id" or "entity_id", not both`)
	}
	// Home Assistant keeps a name, class and members among the attributes; they must not escape rating there.
	name, _ := f.Attributes["friendly_name"].(string)
	class, _ := f.Attributes["device_class"].(string)
	if f.Members == nil {
		f.Members = f.Attributes["entity_id"]
	}
	e := Entity{
		ID: lower(f.ID + f.EntityID), Name: strings.TrimSpace(cmp.Or(f.Name, name)), Aliases: f.Aliases, Area: f.Area,
		DeviceClass: lower(cmp.Or(f.DeviceClass, class)), State: stateText(f.State), Attributes: f.Attributes,
	}
	switch members := f.Members.(type) {
	case nil:
	case []any:
		for _, id := range members {
			e.Members = append(e.Members, lower(fmt.Sprint(id)))
		}
	case map[string]any:
		e.Sets = map[string]string{}
		for id, state := range members {
			e.Sets[lower(id)] = stateText(state)
		}
		e.Members = slices.Sorted(maps.Keys(e.Sets))
	default:
		return Entity{}, errors.New(`"members" must be a list of ids, or ids with their states`)
	}
	return e, nil
}

func stateText(state any) string {
	switch state {
	case nil:
		return ""
	case true:
		return "on"
	case false:
		return "off"
	}
	return lower(fmt.Sprint(state))
}

func lower(s string) string { return strings.ToLower(strings.TrimSpace(s)) }
