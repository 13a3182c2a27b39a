package scene_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/store"
)

// Ciphertext holds shorter runs of letters by chance, so a shorter word is sought together with its neighbour.
const shortestSought = 6

// ownWords are spoken in the scene, and are also Sotto's own: the table of accounts, bank.balance, cover.garage_door and lock.unlock.
// They are sought only beside their neighbours.
var ownWords = []string{"account", "balance", "garage", "unlock"}

// secrets maps the bytes that must not be found, in lower case, to what they are.
type secrets map[string]string

func lower(data []byte) string {
	folded := slices.Clone(data)
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}

// add seeks data as it is, in hexadecimal, and in both kinds of base64 at each of the three alignments.
func (s secrets) add(what string, data []byte) {
	s[lower(data)], s[hex.EncodeToString(data)] = what, what+" in hexadecimal"
	for skip := range 3 {
		if whole := data[skip : skip+(len(data)-skip)/3*3]; len(whole) >= shortestSought {
			s[lower(base64.StdEncoding.AppendEncode(nil, whole))] = what + " in base64"
			s[lower(base64.URLEncoding.AppendEncode(nil, whole))] = what + " in base64"
		}
	}
}

func (s secrets) addWords(text string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		for _, sought := range []string{word, strings.Join(words[i:min(i+2, len(words))], " ")} {
			if len(sought) >= shortestSought && !slices.Contains(ownWords, strings.ToLower(sought)) {
				s.add(fmt.Sprintf("%q", sought), []byte(sought))
			}
		}
	}
}

func (s secrets) addProfile(t *testing.T, what string, profile []float32) {
	if len(profile) < 128 {
		t.Fatalf("%s has %d values", what, len(profile))
	}
	some := profile[1:5]
	wide := []float64{float64(some[0]), float64(some[1]), float64(some[2])}
	for _, values := range []any{some, wide} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			data, _ := binary.Append(nil, order, values)
			s.add(what+" in binary", data)
		}
		data, _ := json.Marshal(values)
		s.add(what+" in JSON", data[1:len(data)-1])
		s.add(what+" as printed", []byte(strings.Trim(fmt.Sprint(values), "[]")))
	}
}

func (s secrets) addPicture(t *testing.T, what string, jpeg []byte) {
	if !bytes.HasPrefix(jpeg, []byte("\xff\xd8\xff")) {
		t.Fatalf("%s is no JPEG", what)
	}
	s.add("the JPEG header of "+what, jpeg[:12])
	s.add(what, jpeg[len(jpeg)/2:][:24])
}

// addKept takes the names, profiles and pictures from the store, which shows that they are there to be found.
func (s secrets) addKept(t *testing.T, kept *store.Store) {
	members, err := kept.Members(t.Context())
	if err != nil || len(members) != 2 {
		t.Fatalf("%d members, %v", len(members), err)
	}
	for _, m := range members {
		var voice ear.Profile
		var face eye.Profile
		if err := json.Unmarshal(m.Face, &face); err != nil {
			t.Fatal(err)
		}
		s.addWords(m.Name)
		s.addProfile(t, "a face profile", face.Photos[0])
		if m.Role != store.RoleOwner {
			continue
		}
		if err := json.Unmarshal(m.Voice, &voice); err != nil {
			t.Fatal(err)
		}
		s.addProfile(t, "a voice profile", voice.Centre)
		said, err := kept.Transcripts(t.Context(), m.Name)
		if err != nil || len(said) < 10 {
			t.Fatalf("%d transcripts, %v", len(said), err)
		}
		for _, line := range said {
			s.addWords(line.Text)
		}
		if inbox, err := kept.Inbox(t.Context(), m.Name); err != nil || len(inbox) < 4 {
			t.Errorf("the inbox has %v, %v", inbox, err)
		}
	}
	visitors, err := kept.VisitorsBefore(t.Context(), 100, 100)
	if err != nil || len(visitors) != 1 {
		t.Fatalf("%d visitors, %v", len(visitors), err)
	}
	s.addPicture(t, "a visitor", visitors[0].Value.Snapshot)
	wroteOneIncident(t, kept)
	s.add("a photo's header", []byte("\xff\xd8\xff\xe0\x00\x10JFIF"))
}

// search reads the name and every byte of each file.
func (s secrets) search(t *testing.T, dir string) (found, files []string) {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		var content []byte
		if entry.Type().IsRegular() {
			files = append(files, entry.Name())
			content, err = os.ReadFile(path)
		}
		all := lower(append(content, entry.Name()...))
		for sought, what := range s {
			if strings.Contains(all, sought) {
				found = append(found, what+" in "+entry.Name())
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found, files
}

func (s secrets) mustBeUnreadable(t *testing.T, dir string, kept *store.Store) {
	s.addKept(t, kept)
	found, files := s.search(t, dir)
	if slices.Sort(found); len(found) > 0 {
		t.Errorf("readable:\n%s", strings.Join(found, "\n"))
	}
	t.Logf("sought %d byte strings in %v", len(s), files)
	if len(files) < 6 {
		t.Errorf("want the key, the database, its journal, the head, an incident and the log, have %v", files)
	}
	all, _ := kept.Members(t.Context())
	members, _ := json.Marshal(all)
	for _, planted := range []struct{ name, content, want string }{
		{"plain", "\x00MARMALADE\x00", `"marmalade" in plain`},
		{"Philippa.txt", "", `"philippa" in Philippa.txt`},
		{"coded", base64.StdEncoding.EncodeToString([]byte(`{"name":"bartholomew"}`)), `"bartholomew" in base64 in coded`},
		{"members", base64.StdEncoding.EncodeToString(members), "a voice profile in JSON in base64 in members"},
		{"picture", string(eye.Snapshot(eye.SideBySide())), "the JPEG header of a visitor in picture"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, planted.name), []byte(planted.content), 0o600); err != nil {
			t.Fatal(err)
		}
		if found, _ := s.search(t, dir); !slices.ContainsFunc(found, func(what string) bool { return strings.EqualFold(what, planted.want) }) {
			t.Errorf("the search missed %s", planted.want)
		}
	}
}
