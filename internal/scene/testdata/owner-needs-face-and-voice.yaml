# Law 4: the owner's recorded command needs her face and her voice together.
members:
  ada:
    role: owner
    voice: [speech/home-commands/set-a-timer-for-3-hours-and-10-minutes.flac, speech/home-commands/add-apples-to-my-shopping-list.flac, speech/home-commands/whats-the-temperature-of-the-ecobee.flac, speech/home-commands/what-is-the-outdoor-humidity.flac, speech/home-commands/set-a-timer-for-5-minutes.flac]
    face: [faces/london/001/neutral.jpg]
steps:
  - press: listen
  - hear: speech/home-commands/turn-off-lights-in-the-office.flac
  - expect: {event: heard, speaker: ada, band: accept}
  - expect_no: {event: acted}
  - expect: {event: asked, tier: phone_tap, reason: no_authority}
  - phone: {member: ada, answer: deny}
  - expect_no: {event: acted}
  - see: [faces/london/001/smiling.jpg]
  - expect: {event: authority, member: ada}
  - hear: speech/home-commands/turn-off-lights-in-the-office.flac
  - expect: {event: acted, type: light.turn_off, targets: [light.office]}
  - expect: {event: said, text: office light}
  - hear: speech/home-commands/lock-the-front-door.flac
  - expect: {event: acted, type: lock.lock, tier: none}
  - hear: {voice: en_US-john-medium, text: "Turn off the lights in the office."}
  - expect: {event: heard, speaker: null, band: reject}
  - expect: {event: refused, reason: guest}
  - expect_no: {event: acted}
  - see: []
  - wait: 8s
  - expect_no: {event: authority}
  - wait: 2s
  - expect: {event: authority, member: null}
  - hear: speech/home-commands/lock-the-front-door.flac
  - expect_no: {event: acted}
  - phone: {member: ada, answer: approve}
  - expect: {event: acted, type: lock.lock, tier: phone_tap}
