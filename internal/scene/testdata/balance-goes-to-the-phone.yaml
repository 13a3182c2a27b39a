# Law 3: a balance is spoken only to someone alone, and stops when a second face appears.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
steps:
  - see: [faces/london/001/smiling.jpg]
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: sent_to_phone, member: ada, text: dollars}
  - expect_no: {event: said, text: dollars}
  - expect: {event: said, text: phone}
  - wait: 45s
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: said, text: dollars}
  - expect_no: {event: sent_to_phone}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?", until: speaking}
  - see: [faces/london/001/smiling.jpg, faces/london/005/smiling.jpg]
  - expect: {event: stopped, reason: room_not_private}
  - expect: {event: sent_to_phone, text: dollars}
  - expect_no: {event: said, text: dollars}
  - expect: {event: visitor}
  - wait: 3s
  - expect: {event: said, text: phone}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: sent_to_phone}
  - expect_no: {event: said, text: dollars}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, I'm alone."}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: sent_to_phone}
  - expect_no: {event: said, text: dollars}
