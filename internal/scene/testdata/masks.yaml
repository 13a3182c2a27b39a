# A face in a masked part of the picture is no visitor and grants nothing.
config: {rooms: [{name: office, masks: [[0.5, 0, 1, 1]]}]}
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
steps:
  - see: [faces/london/005/smiling.jpg, faces/london/001/smiling.jpg]
  - expect: {event: visitor}
  - expect_no: {event: authority}
  - see: [faces/london/001/smiling.jpg, faces/london/005/smiling.jpg]
  - expect: {event: authority, member: ada}
  - wait: 50s
  - expect_no: {event: visitor}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: said, text: dollars}
