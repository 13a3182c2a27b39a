# The devices that the benchmark's commands name.
entities:
  - {id: light.office, state: "on"}
  - {id: light.kitchen}
  - {id: light.living_room}
  - {id: light.bedroom}
  - {id: light.bathroom}
  - {id: lock.front_door, area: hall, state: unlocked}
  - {id: cover.garage_door, device_class: garage, state: closed}
  - {id: cover.kitchen_blinds, device_class: blind, state: open}
  - {id: fan.bedroom}
  - {id: media_player.tv, name: TV, area: living room, device_class: tv, state: playing}
  - {id: climate.ecobee, name: Ecobee, aliases: [thermostat], state: heat, attributes: {current_temperature: 68, temperature: 70}}
  - {id: sensor.outdoor_humidity, device_class: humidity, state: 62, attributes: {unit_of_measurement: "%"}}
  - {id: weather.home, name: weather, state: partlycloudy, attributes: {temperature: 59, humidity: 62}}
  - {id: scene.mood_lighting, members: {light.living_room: "on"}}
  - {id: script.party_time}
