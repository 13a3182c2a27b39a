# A key gives authority for 15 minutes, and a member with authority may say that they are alone.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
steps:
  - unlock: ada
  - expect: {event: authority, member: ada, reason: key}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, I'm alone."}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: said, text: dollars}
  - wait: 60s
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: sent_to_phone}
  - wait: 14m
  - expect: {event: authority, member: null}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, turn on the office light."}
  - expect_no: {event: acted}
  - expect: {event: asked, tier: phone_tap}
  - type: {member: ada, text: turn on the kitchen light}
  - expect: {event: acted, targets: [light.kitchen]}
