# The practice house: nothing here is a real device.
entities:
  - {id: light.office, state: "on"}
  - {id: light.kitchen}
  - {id: light.living_room}
  - {id: light.bedroom}
  - {id: light.bathroom}
  - {id: light.hall}
  - {id: lock.front_door, area: hall, state: locked}
  - {id: cover.garage_door, device_class: garage, state: closed}
  - {id: cover.kitchen_blinds, device_class: blind, state: open}
  - {id: fan.bedroom}
  - id: media_player.tv
    name: TV
    area: living room
    device_class: tv
    state: playing
    attributes: {volume_level: 0.3}
  - id: climate.thermostat
    state: heat
    attributes: {current_temperature: 68, temperature: 70, current_humidity: 45}
  - id: weather.home
    name: weather
    state: partlycloudy
    attributes: {temperature: 59, humidity: 62}
