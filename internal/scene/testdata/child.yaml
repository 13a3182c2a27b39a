# A child's request goes to an owner's phone.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
  ben: {role: child, voice: en_US-john-medium}
steps:
  - unlock: ben
  - hear: {voice: en_US-john-medium, text: "Jarvis, unlock the front door."}
  - expect: {event: asked, tier: phone_tap}
  - phone: {member: ben, answer: approve}
  - expect_no: {event: acted}
  - phone: {member: ada, answer: approve}
  - expect: {event: acted, member: ben}
