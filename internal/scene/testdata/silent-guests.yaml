# In silent mode a guest gets no answer at all, and refusals still count.
config: {guests: silent}
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
model:
  - say: Hello there.
steps:
  - see: [faces/london/005/smiling.jpg]
  - expect: {event: visitor}
  - hear: {voice: en_US-john-medium, text: "Jarvis, how are you today?"}
  - expect: {event: heard}
  - expect_no: {event: said}
  - hear: {voice: en_US-john-medium, text: "Jarvis, unlock the front door."}
  - expect: {event: refused}
  - expect_no: {event: said}
  - hear: {voice: en_US-john-medium, text: "Jarvis, open the garage door."}
  - expect: {event: incident}
  - expect_no: {event: said}
