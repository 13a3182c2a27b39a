package scene_test

import (
	"testing"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/scene"
)

func TestScenesAsPeopleWriteThem(t *testing.T) {
	for name, text := range map[string]string{
		"targets in any order, or one without brackets": `
members: {Ada: {role: owner}}
steps:
  - type: {member: ada, text: "turn off all the lights"}
  - expect: {event: acted, targets: [light.office, light.kitchen, light.hall, light.living_room, light.bedroom, light.bathroom]}
  - expect_no: {event: acted, targets: light.office}
  - type: {member: ada, text: "lock the front door"}
  - expect: {event: acted, targets: lock.front_door}`,
		"a file's text as a block": `
members: {ada: {role: owner}}
policy: |
  rules: [{id: all, when: {type: light.*}, tier: deny}]
steps:
  - type: {member: ada, text: "turn off the office light"}
  - expect: {event: refused}`,
		"on and off for a switch": `
steps:
  - press: secure_on
  - wait: 11s
  - expect: {event: secure, on: off}
  - expect_no: {event: secure, on: yes}`,
		"every step that needs no model": `
members:
  ada: {role: owner, voice: [ada-1.flac, ada-2.flac], face: [ada-1.jpg]}
  ben: {role: member, voice: en_US-john-medium}
steps:
  - see: []
  - press: listen
  - unlock: ada
  - expect: {event: authority, member: ada}
  - type: {member: ada, text: "unlock the front door"}
  - expect: {event: asked, tier: phone_tap}
  - phone: {member: ben, answer: approve}
  - expect_no: {event: acted}
  - phone: {member: ada, answer: approve}
  - expect: {event: acted, type: lock.unlock, targets: [lock.front_door]}
  - type: {member: ada, text: "send fifty dollars to Sam"}
  - wait: 2m1s
  - expect: {event: refused}
  - type: {member: ada, text: 50}
  - type: {member: ada, text: "open the garage door"}
  - restart: true
  - expect: {event: authority, member: null}
  - phone: {member: ada, answer: approve}
  - expect_no: {event: acted}`,
	} {
		t.Run(name, func(t *testing.T) {
			s, err := scene.Parse([]byte(text), ".")
			if err != nil {
				t.Fatal(err)
			}
			play(t, s, model.At("", t.TempDir()), &app.Senses{})
		})
	}
}
