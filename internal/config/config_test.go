package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestNoFileAndAnEmptyFileGiveTheDefaults(t *testing.T) {
	missing, err := Load(filepath.Join(t.TempDir(), "config.yaml"))
	if err != nil || !reflect.DeepEqual(missing, Default()) {
		t.Errorf("no file: %+v, %v", missing, err)
	}
	for _, text := range []string{"", "name:\nrooms: []\nconversation:\n", "rooms: [{}]"} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, Default()) {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func TestValuesInAnyLetterCase(t *testing.T) {
	got, err := Parse([]byte(`
name: Friday
voice: EN_us-John-Medium
guests: SILENT
discreet: Yes
listen: LocalHost:9000
privacy: {terms: [Project Heron, 1984], classifier: Embeddings}
rooms:
  - {name: Living  Room, microphone: None, speaker: Default, camera: OFF, door_camera: rtsp://10.0.0.2/Door, comforts: Members}
`))
	want := Config{
		Name: "Friday", Voice: "en_US-john-medium", Guests: GuestsSilent, Discreet: true, Listen: "127.0.0.1:9000",
		Rooms:   []Room{{Name: "living room", Microphone: NoDevice, DoorCamera: "rtsp://10.0.0.2/Door", Comforts: ComfortsMembers}},
		Privacy: Privacy{Terms: []string{"Project Heron", "1984"}, Classifier: ClassifierEmbeddings},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"name: Jo\ndiscrete: true":                            `line 2: unknown key "discrete": did you mean "discreet"?`,
		"rooms:\n  - mic: USB":                                `line 2: unknown key "mic": did you mean "microphone"?`,
		"\nguests: quiet":                                     `line 2: guests cannot be "quiet": use one of chat, silent`,
		"rooms:\n  - name: a\n  - name: b\n    comforts: all": `line 4: rooms[1].comforts cannot be "all"`,
		"rooms: [{name: Hall}, {name: hall}]":                 `second room called "hall"`,
		"rooms: [{masks: [[0, 0, 640, 480]]}]":                "fractions of the picture",
		"rooms: [{door_masks: [[0.5, 0, 0.2, 1]]}]":           "door_masks must each be",
		"listen: 0.0.0.0:80":                                  "loopback",
		"name: '42'":                                          "spelled as it is spoken",
		"privacy:\n  terms: [a, '--']":                        "line 2: privacy.terms is refused: term 2 has no letter",
		"privacy: {classifier: llm}":                          "one of none, embeddings",
		"voice: ../../x":                                      "Piper voice",
		"conversation:\n  url: http://192.0.2.1/v1":           "line 2: conversation.url is refused: 192.0.2.1 is not a loopback or private",
		"conversation: {url: 'http://127.0.0.1', file: a}":    "not both",
		"conversation: {model: a}":                            "needs conversation.url",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestPathsStartAtTheFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "config.yaml")
	write(t, path, "conversation: {file: chat.gguf}")
	if c, err := Load(path); err != nil || c.Conversation.File != filepath.Join(dir, "chat.gguf") {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestAMisnamedFileIsNotIgnored(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "config.yml"), "guests: silent")
	if _, err := Load(filepath.Join(dir, "config.yaml")); err == nil || !strings.Contains(err.Error(), "rename") {
		t.Errorf("got %v", err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
