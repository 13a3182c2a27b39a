homeassistant:
  time_zone: UTC
  unit_system: metric
auth:
api:
websocket_api:
config:
conversation:
demo:
group:
  downstairs:
    name: Downstairs
    entities: [light.kitchen_lights, light.ceiling_lights, light.long_gone]
  ouroboros:
    entities: [group.ouroboros, light.bed_light]
light:
  - platform: group
    name: Reading lamps
    unique_id: reading_lamps
    entities: [light.bed_light, light.office_rgbw_lights]
switch:
  - platform: group
    name: Side gate
    unique_id: side_gate
    entities: [switch.ac]
scene:
  - name: Movie
    entities:
      light.ceiling_lights: "off"
  - name: Welcome
    entities:
      light.ceiling_lights: "on"
      lock.openable_lock: unlocked
template:
  - lock:
      - name: Shed lock
        unique_id: shed_lock
        state: "{{ 'unlocked' }}"
        lock: []
        unlock: []
  - light:
      - name: Porch lantern
        unique_id: porch_lantern
        availability: "{{ false }}"
        turn_on: []
        turn_off: []
  - binary_sensor:
      - name: Office guests
        unique_id: office_guests
        device_class: occupancy
        state: "{{ is_state('input_boolean.notify', 'on') }}"
