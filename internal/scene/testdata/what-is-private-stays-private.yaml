# Law 3: a balance is spoken only to someone alone, and stops when a second face appears.
# Law 7: with what follows it, this is the scene that is played without a network and then searched for.
members:
  philippa: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
  bartholomew: {role: member, face: [faces/london/003/neutral.jpg]}
steps:
  - see: [faces/london/001/smiling.jpg]
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: sent_to_phone, member: philippa, text: dollars}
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
  - hear: {voice: en_GB-cori-high, text: "Jarvis, remember that the spare key is under the yellow bucket."}
  - expect: {event: acted}
  - type: {member: philippa, text: "add marmalade to the shopping list"}
  - expect: {event: acted}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, unbolt the front door."}
  - expect: {event: asked, tier: voice_challenge}
  - hear: {voice: en_GB-cori-high, text: "{challenge}"}
  - expect: {event: acted, type: lock.unlock}
  - type: {member: philippa, text: "send fifty dollars to Wilhelmina"}
  - expect: {event: asked, tier: phone_tap}
  - phone: {member: philippa, answer: approve}
  - expect: {event: acted, type: send_money}
  - hear: {voice: en_US-john-medium, text: "Jarvis, open the garage door."}
  - expect: {event: refused}
  - type: {member: philippa, text: "turn on the conservatory light"}
  - expect: {event: incident}
