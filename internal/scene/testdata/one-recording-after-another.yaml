# Earlier speech must not make it miss the start of a turn, or all of it.
config: {guests: silent}
steps:
  - hear: speech/home-commands/whats-the-temperature-of-the-ecobee.flac
  - expect: {event: heard, text: temperature}
  - hear: speech/home-commands/whats-the-temperature.flac
  - expect: {event: heard, text: temperature}
  - hear: speech/home-commands/whats-the-weather.flac
  - expect: {event: heard, text: weather}
  - hear: speech/home-commands/turn-off-all-of-the-lights-in-the-office.flac
  - expect: {event: heard, text: turn off}
