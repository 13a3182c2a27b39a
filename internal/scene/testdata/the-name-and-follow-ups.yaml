# It answers when called, then for 8 s to the same speaker. Idle chatter and its own voice are no command.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
  ben: {role: member, voice: en_US-john-medium, face: [faces/london/003/neutral.jpg]}
steps:
  - see: [faces/london/001/smiling.jpg, faces/london/003/smiling.jpg]
  - hear: {voice: en_GB-cori-high, text: "Turn on the office light."}
  - expect: {event: heard}
  - expect_no: {event: acted}
  - expect_no: {event: said}
  - hear: {voice: en_GB-cori-high, text: "I told Jarvis to turn on the office light."}
  - expect_no: {event: acted}
  - expect_no: {event: said}
  - hear: {voice: en_US-ljspeech-medium, text: "Jarvis, turn on the office light."}
  - expect_no: {event: heard}
  - expect_no: {event: refused}
  - expect_no: {event: acted}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, turn on the office light."}
  - expect: {event: acted}
  - hear: {voice: en_US-john-medium, text: "Turn off the office light, would you."}
  - expect_no: {event: acted}
  - hear: {voice: en_GB-cori-high, text: "Turn on the kitchen light as well."}
  - expect: {event: acted, targets: [light.kitchen]}
  - wait: 9s
  - hear: {voice: en_GB-cori-high, text: "Turn off the kitchen light."}
  - expect_no: {event: acted}
  - hear: {voice: en_US-john-medium, text: "Jarvis, turn off the kitchen light."}
  - expect: {event: acted, member: ben}
  - hear: {voice: en_US-john-medium, text: "Jarvis, unlock the front door."}
  - expect: {event: refused, reason: denied}
  - expect_no: {event: asked}
