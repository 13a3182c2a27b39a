# Law 4: a restart drops authority, Secure and whatever was waiting.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
steps:
  - see: [faces/london/001/smiling.jpg]
  - press: secure_on
  - see: []
  - unlock: ada
  - hear: {voice: en_GB-cori-high, text: "Jarvis, unlock the front door."}
  - expect: {event: asked}
  - restart: true
  - expect: {event: authority, member: null}
  - expect: {event: secure, on: false}
  - expect: {event: refused, reason: restart}
  - hear: {voice: en_GB-cori-high, text: "{challenge}"}
  - expect_no: {event: acted}
  - phone: {member: ada, answer: approve}
  - expect_no: {event: acted}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, turn on the office light."}
  - expect_no: {event: acted}
  - expect: {event: asked, tier: phone_tap}
