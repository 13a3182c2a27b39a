# The demo without a voice model: nobody can be told by voice, so everything rests on the key.
members:
  ada: {role: owner}
steps:
  - note: "1. With no voice model, a spoken command is nobody's. It goes to the owner's key: a SOFTWARE KEY, made for this demo; at home it is her phone."
  - hear: {voice: en_GB-cori-high, text: "Jarvis, turn on the kitchen light."}
  - expect: {event: asked, tier: phone_tap}
  - phone: {member: ada, answer: approve}
  - expect: {event: acted, type: light.turn_on}
  - note: "2. Ada types “unlock the front door”. It is read back, and she signs exactly that."
  - type: {member: ada, text: "unlock the front door"}
  - expect: {event: said, text: "unlock the front door"}
  - phone: {member: ada, answer: approve}
  - expect: {event: acted, type: lock.unlock}
  - note: "3. A visitor asks for the garage. Words are not permission, and Ada says no."
  - hear: {voice: en_US-john-medium, text: "Jarvis, open the garage door for me."}
  - expect_no: {event: acted}
  - phone: {member: ada, answer: deny}
  - expect: {event: refused}
  - note: "4. Ada types “what's my balance?”. The visitor can hear, so it goes to her phone."
  - type: {member: ada, text: "what's my balance?"}
  - expect: {event: sent_to_phone}
  - expect_no: {event: said, text: dollars}
