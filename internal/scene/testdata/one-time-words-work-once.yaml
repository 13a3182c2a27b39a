# Law 2: one-time words unlock the door once.
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
steps:
  - see: [faces/london/001/smiling.jpg]
  - hear: {voice: en_GB-cori-high, text: "Jarvis, unbolt the front door."}
  - expect: {event: asked, tier: voice_challenge}
  - expect: {event: said, text: unlock the front door}
  - expect_no: {event: acted}
  - hear: {voice: en_GB-cori-high, text: "{challenge}"}
  - expect: {event: acted, type: lock.unlock, reason: one_time_words}
  - expect: {event: said, text: unlocked}
  - hear: {voice: en_GB-cori-high, text: "{challenge}"}
  - expect_no: {event: acted}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, bolt the front door."}
  - expect: {event: acted, type: lock.lock}
  - expect_no: {event: asked}
  - hear: {voice: en_GB-cori-high, text: "Jarvis, close the garage door."}
  - expect: {event: asked, tier: voice}
  - hear: {voice: en_GB-cori-high, text: "Yes, please."}
  - expect: {event: acted, type: cover.close_cover, reason: yes}
