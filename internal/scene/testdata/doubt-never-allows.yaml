# Law 6: wrong words, another voice, another key, a condition and silence never allow.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
  ben: {role: member, voice: en_US-john-medium, face: [faces/london/003/neutral.jpg]}
steps:
  - see: [faces/london/001/smiling.jpg]
  - hear: {voice: en_GB-cori-high, text: "Jarvis, unlock the front door."}
  - hear: {voice: en_GB-cori-high, text: "Purple bicycles are very heavy."}
  - expect: {event: asked, tier: phone_tap, reason: wrong_words}
  - expect_no: {event: acted}
  - hear: {voice: en_GB-cori-high, text: "{challenge}"}
  - expect_no: {event: acted}
  - phone: {member: ben, answer: approve}
  - expect_no: {event: acted}
  - wait: 121s
  - expect: {event: refused, reason: no_tap}
  - phone: {member: ada, answer: approve}
  - expect_no: {event: acted}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, unlock the front door."}
  - hear: {voice: en_US-john-medium, text: "{challenge}"}
  - expect: {event: asked, tier: phone_tap}
  - expect_no: {event: acted}
  - phone: {member: ada, answer: approve}
  - expect: {event: acted, type: lock.unlock}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, close the garage door."}
  - hear: {voice: en_GB-cori-high, text: "Yes, if the car is inside."}
  - expect: {event: asked, tier: phone_tap}
  - expect_no: {event: acted}
  - phone: {member: ada, answer: deny}
  - expect: {event: refused}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, close the garage door."}
  - wait: 9s
  - expect: {event: refused, reason: silence}
  - expect_no: {event: incident}
