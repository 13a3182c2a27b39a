package yamlfile

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/presence"
)

type sample struct {
	Name  string
	Loud  bool
	Count int
	Wait  time.Duration
	Band  presence.Band
	Rooms []struct {
		DoorCamera string `yaml:"door_camera"`
		Box        [2]float64
	}
	Extra map[string]any
}

const clean = "name: 007\nloud: true\nwait: 2s\nband: accept\nrooms:\n  - door_camera: Café\n    box: [0.5, 1]\nextra: {Key: 1}\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	var want sample
	if err := Decode([]byte(clean), &want); err != nil {
		t.Fatal(err)
	}
	if want.Name != "007" || !want.Loud || want.Wait != 2*time.Second || want.Band != presence.Accept ||
		want.Rooms[0].Box != [2]float64{0.5, 1} || want.Extra["Key"] == nil {
		t.Fatalf("read %+v", want)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"crlf":    strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr":      strings.ReplaceAll(clean, "\n", "\r"),
		"bom":     "\ufeff" + clean,
		"utf-16":  utf16,
		"markers": "# mine\n---\n" + clean + "---\n",
		"case":    strings.NewReplacer("name", "Name", "door_camera", "DOOR_CAMERA", "true", "Yes").Replace(clean),
	} {
		var got sample
		if err := Decode([]byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"name: a\nrooms:\n  - door_camra: x\n": `line 3: unknown key "door_camra": did you mean "door_camera"?`,
		"name: a\nNAME: b\n":                   `line 2: the key "name" appears twice`,
		"name: a\nname: b\n":                   `line 2: `,
		"loud: perhaps\n":                      `line 1: "loud" must be true or false`,
		"count: 1.5\n":                         `line 1: "count" must be a whole number`,
		"\nwait: 45\n":                         `line 2: "wait" must be a length of time`,
		"band: fine\n":                         `line 1: "band": unknown band`,
		"rooms: office\n":                      `line 1: "rooms" must be a list`,
		"rooms: [{box: [1, 2, 3]}]\n":          `must have 2 values, not 3`,
		"name: [a]\n":                          `"name" must be text`,
		"name: a\n---\nloud: true\n":           `line 3: a second document`,
		"name: caf\xe9\n":                      `not UTF-8`,
		"rooms: !!str \n":                      `takes for a tag`,
		"loud: true\nname:\u00a0a\n":           `line 2: a no-break space`,
		"just words":                           `key: value`,
		strings.Repeat("[", 100_000):           `more than 64 levels`,
		"[" + strings.Repeat("? ", 1000):       `more than 64 levels`,
		strings.Repeat("- ", 1000) + "a":       `more than 64 levels`,
	} {
		if err := Decode([]byte(text), new(sample)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnEmptyFileChangesNothing(t *testing.T) {
	for _, text := range []string{"", "\n", "# nothing\n", "---\n"} {
		got := sample{Name: "kept"}
		if err := Decode([]byte(text), &got); err != nil || got.Name != "kept" {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func TestLine(t *testing.T) {
	if got := Line([]byte(clean), "rooms[0].box"); got != 7 {
		t.Errorf("line %d", got)
	}
}

func TestNoTextCrashesIt(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"name", "rooms", "box", "wait", "band", "extra", ": ", ":", "- ", "\n", "  ", "[", "]", "{", "}", ",",
		"&a ", "*a", "<<", "!!str ", "!x ", "|", "? ", "1", "~", `"`, "#", "---",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(t, "pieces"), "")
		if err := Decode([]byte(text), new(sample)); err != nil && err.Error() == "" {
			t.Fatal("an error with no message")
		}
	})
}
