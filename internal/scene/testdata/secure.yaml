# Secure needs the owner's face, holds her authority out of view, and ends with any other face.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
steps:
  - see: []
  - unlock: ada
  - press: secure_on
  - expect_no: {event: secure, on: true}
  - wait: 11s
  - expect: {event: secure, on: false, reason: no_owner_face}
  - expect_no: {event: secure, on: true}
  - restart: true
  - see: [faces/london/005/smiling.jpg]
  - press: secure_on
  - wait: 11s
  - expect_no: {event: secure, on: true}
  - see: []
  - press: secure_on
  - see: [faces/london/001/smiling.jpg]
  - expect: {event: secure, on: true}
  - see: []
  - wait: 10m
  - expect_no: {event: authority}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, turn on the office light."}
  - expect: {event: acted}
  - see: [faces/london/005/smiling.jpg]
  - expect: {event: secure, on: false, reason: other_face}
  - expect: {event: authority, member: null}
  - expect: {event: visitor}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, turn off the office light."}
  - expect_no: {event: acted}
  - see: [faces/london/001/smiling.jpg]
  - wait: 1s
  - press: secure_on
  - expect: {event: secure, on: true}
  - see: []
  - wait: 20s
  - press: secure_off
  - expect: {event: secure, on: false}
  - expect: {event: authority, member: null}
