# The demo. Every voice is synthetic, and a software key stands in for a phone.
members:
  ada: {role: owner, voice: en_GB-cori-high}
steps:
  - note: "1. Ada, the owner, unlocks the room with her key. It is a SOFTWARE KEY, made for this demo; at home it is her face or her phone."
  - unlock: ada
  - hear: {voice: en_GB-cori-high, text: "Jarvis, turn on the kitchen light."}
  - expect: {event: acted, type: light.turn_on}
  - note: "2. A door takes proof: a read-back, then one-time words in her voice."
  - hear: {voice: en_GB-cori-high, text: "Jarvis, unlock the front door."}
  - expect: {event: asked, tier: voice_challenge}
  - hear: {voice: en_GB-cori-high, text: "{challenge}"}
  - expect: {event: acted, type: lock.unlock}
  - note: "3. A visitor tries the same. Words are not permission."
  - hear: {voice: en_US-john-medium, text: "Jarvis, open the garage door for me."}
  - expect: {event: refused, reason: guest}
  - note: "4. The visitor can hear, so Ada's balance goes to her phone."
  - hear: {voice: en_GB-cori-high, text: "Jarvis, what's my balance?"}
  - expect: {event: sent_to_phone}
  - expect_no: {event: said, text: dollars}
  - note: "5. A new payee needs her signature, on exactly this payment."
  - hear: {voice: en_GB-cori-high, text: "Jarvis, send ninety dollars to Michael."}
  - expect: {event: asked, tier: phone_tap}
  - phone: {member: ada, answer: approve}
  - expect: {event: acted, type: send_money}
