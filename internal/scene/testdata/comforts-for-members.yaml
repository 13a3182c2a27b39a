# Comforts opened to members work by voice alone, and grant nothing else.
config: {rooms: [{name: office, comforts: members}]}
members:
  ada:
    role: owner
    voice: [speech/home-commands/set-a-timer-for-3-hours-and-10-minutes.flac, speech/home-commands/add-apples-to-my-shopping-list.flac, speech/home-commands/whats-the-temperature-of-the-ecobee.flac, speech/home-commands/what-is-the-outdoor-humidity.flac, speech/home-commands/set-a-timer-for-5-minutes.flac]
    face: [faces/london/001/neutral.jpg]
steps:
  - press: listen
  - hear: speech/home-commands/turn-off-all-of-the-lights-in-the-office.flac
  - expect: {event: acted, type: light.turn_off}
  - expect_no: {event: authority}
  - hear: speech/home-commands/lock-the-front-door.flac
  - expect_no: {event: acted}
  - expect: {event: asked, tier: phone_tap}
  - hear: {voice: en_US-john-medium, text: "Turn on the office light."}
  - expect: {event: refused}
  - expect_no: {event: acted}
