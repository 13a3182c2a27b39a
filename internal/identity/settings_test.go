package identity_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/identity"
)

func TestLoosenedSettingsWaitForASignature(t *testing.T) {
	const (
		tight = "guests: silent\ndiscreet: true\nprivacy: {terms: [biopsy], classifier: embeddings}\nrooms: [{name: hall, door_camera: /dev/video1}]\n"
		loose = "name: Friday\nrooms: [{name: hall, comforts: anyone, headphones: true, camera: /dev/video0, masks: [[0, 0, 1, 1]]}, {name: attic}]\n"
	)
	s := newStage(t)
	edit := func(text string) { check(os.WriteFile(s.home.ConfigFile, []byte(text), 0o600)) }
	wantInForce := func(text string, waits int) {
		t.Helper()
		got, waiting, err := identity.SignedSettings(t.Context(), s.store, must(config.Load(s.home.ConfigFile)))
		check(err)
		check(identity.SignSettings(t.Context(), s.store, got))
		if wanted := must(config.Parse([]byte(text))); len(waiting) != waits || got.Name != wanted.Name || len(got.Loosenings(wanted))+len(wanted.Loosenings(got)) > 0 {
			t.Fatalf("in force: %+v; waiting: %q", got, waiting)
		}
	}
	for _, text := range []string{tight, loose, tight} { // with no passkey, nothing waits
		edit(text)
		wantInForce(text, 0)
	}
	ada := s.owner()
	held := func() string { return "/v1/held/" + ada.send("GET /v1/held", nil).list()[0].(object)["id"].(string) }

	edit(loose)
	wantInForce("name: Friday\n"+tight, 10)
	if summary := ada.send("GET /v1/held", nil).list()[0].(object)["summary"].(string); !strings.Contains(summary, "Add the room attic") || strings.Contains(summary, "biopsy") {
		t.Errorf("the summary is %q", summary)
	}
	shown := held()
	ada.send("POST "+shown+"/sign", nil).refused("signature_needed")
	edit(strings.Replace(loose, "video0", "video2", 1))
	ada.send("POST "+shown+"/sign", nil).refused("not_found")
	edit(loose)
	ada.send("DELETE "+held(), nil).ok()
	wantInForce("name: Friday\n"+tight, 0)
	want(t, "the discarded file", string(must(os.ReadFile(s.home.ConfigFile+".discarded"))), loose)

	check(os.Remove(s.home.ConfigFile))
	wantInForce(tight, 5)
	edit(loose)
	ada.signed("POST "+held()+"/sign", nil).ok()
	wantInForce(loose, 0)
	edit("discreet: true\n" + loose)
	wantInForce("discreet: true\n"+loose, 0)
	edit(loose)
	wantInForce("discreet: true\n"+loose, 1)

	edit("discreet: true\nrooms: [{name: hall, headphones: true, microphone: USB, speaker: Loud}]")
	got, _, err := identity.SignedSettings(t.Context(), s.store, must(config.Load(s.home.ConfigFile)))
	if wanted := []config.Room{{Name: "hall", Microphone: "USB", Speaker: "Loud", Comforts: config.ComfortsNobody}}; err != nil || !reflect.DeepEqual(got.Rooms, wanted) {
		t.Errorf("with another speaker, got %+v, %v", got.Rooms, err)
	}
}
