# A recording of somebody else does nothing, though the owner is in view.
members:
  ada:
    role: owner
    voice: [speech/librispeech-other/1688/1688-142285-0000.flac, speech/librispeech-other/1688/1688-142285-0001.flac, speech/librispeech-other/1688/1688-142285-0002.flac]
    face: [faces/london/001/neutral.jpg]
steps:
  - see: [faces/london/001/smiling.jpg]
  - press: listen
  - hear: speech/home-commands/lock-the-front-door.flac
  - expect: {event: refused, reason: guest}
  - expect_no: {event: acted}
  - expect_no: {event: asked}
  - expect_no: {event: said, text: ada}
