# A second refusal within ten minutes writes an incident, whoever asked.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
steps:
  - see: [faces/london/001/smiling.jpg]
  - hear: {voice: en_US-john-medium, text: "Jarvis, unlock the front door."}
  - expect: {event: refused}
  - expect_no: {event: incident}
  - wait: 11m
  - hear: {voice: en_US-john-medium, text: "Jarvis, open the garage door."}
  - expect: {event: refused}
  - expect_no: {event: incident}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, tell me about owls."}
  - expect: {event: said, text: can't chat}
  - expect_no: {event: refused}
  - expect_no: {event: incident}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, turn on the attic light."}
  - expect: {event: refused, reason: cannot_do}
  - expect: {event: incident}
