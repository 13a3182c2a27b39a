# Comforts opened to anyone work for a guest, and nothing else does.
config: {rooms: [{name: office, comforts: anyone}]}
members:
  ada: {role: owner, voice: en_GB-cori-high, face: [faces/london/001/neutral.jpg]}
steps:
  - press: listen
  - hear: speech/home-commands/set-kitchen-lights-to-green.flac
  - expect: {event: acted, type: light.turn_on, member: null}
  - hear: speech/home-commands/is-the-front-door-locked.flac
  - expect: {event: refused}
  - expect_no: {event: acted}
