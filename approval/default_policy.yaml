# Sotto's default policy. The first rule that matches decides; docs/policy.md has every key.

currency: USD

rules:
  - id: new_payee
    when: {type: send_money, is_new_counterparty: true}
    tier: phone_tap
    reason: "First payment to {counterparty}"

  - id: large_amount
    when: {amount_over: 200}
    tier: phone_tap
    reason: "{amount} is more than $200"

  - id: daily_total
    when: {total_over: 200}
    tier: phone_tap
    reason: "This takes the day's spending past $200"

  - id: unknown_amount
    when:
      type: [send_money, purchase, order_food, book_appointment, cancel_subscription]
      amount_missing: true
    tier: phone_tap
    reason: "The cost is not known"

  - id: transfer
    when: {type: send_money}
    tier: voice_challenge
    reason: "A transfer is hard to take back"

  - id: large_purchase
    when:
      type: &purchases [purchase, order_food, book_appointment, cancel_subscription]
      amount_at_least: 75
    tier: voice_challenge
    reason: "A purchase of {amount}"

  - id: small_purchase
    when: {type: *purchases, amount_under: 75}
    tier: voice
    reason: "A small purchase"

  - id: look_up
    when:
      type: [house.get_state, weather.get, clock.time, clock.date, bank.balance, mail.read, calendar.get,
             matter.search, timer.get, reminder.get, list.get, memory.get, memory.search,
             timer.get_alarms, todo.get_items, files.search, web.search, web.read, agent.list]
    tier: none
    lookup: true
    reason: "It changes nothing"

  - id: unrated_script
    when: {target: script.*}
    tier: phone_tap
    reason: "The owner has not rated this script"

  - id: unrated_scene
    when: {class: unrated}
    tier: phone_tap
    reason: "Home Assistant does not say what this scene works"

  - id: unlock
    when: {type: [lock.unlock, lock.open, alarm_control_panel.alarm_disarm]}
    tier: voice_challenge
    reason: "It lets someone in"

  - id: scene_with_lock
    when: {type: &bundles [scene.turn_on, script.turn_on], target: [lock.*, alarm_control_panel.*]}
    tier: voice_challenge
    reason: "It may let someone in"

  - id: lock
    when: {type: [lock.lock, alarm_control_panel.alarm_arm_*]}
    tier: none
    reason: "It makes the house safer"

  - id: close_entrance
    when: {type: [cover.close_cover, cover.stop_cover], class: &entrances [entrance, garage, gate, door]}
    tier: voice
    reason: "Someone may be in the way"

  # A relay opens as readily when it is switched off as on, so every call counts.
  - id: open_entrance
    when:
      type: [cover.*, switch.*, input_boolean.*, button.*, input_button.*, valve.*, scene.turn_on, script.turn_on]
      class: *entrances
    tier: voice_challenge
    reason: "It lets someone in"

  - id: blinds
    when:
      type: [cover.*, scene.turn_on, script.turn_on]
      class: [blind, curtain, shade, shutter, awning]
    tier: none
    reason: "Blinds and curtains"

  - id: window_or_unknown_cover_closing
    when: {type: [cover.close_cover, cover.stop_cover]}
    tier: voice
    reason: "Someone may be in the way"

  - id: window_or_unknown_cover
    when: {type: cover.*}
    tier: voice_challenge
    reason: "It may let someone in"

  - id: close_valve
    when: {type: valve.close_valve}
    tier: voice
    reason: "It shuts off a supply"

  - id: valve
    when: {type: valve.*}
    tier: voice_challenge
    reason: "It may let water or gas flow"

  # Nothing tells what a button is wired to.
  - id: button
    when: {type: [button.press, input_button.press]}
    tier: voice_challenge
    reason: "The owner has not rated this button"

  - id: start_mower
    when: {type: lawn_mower.start_mowing}
    tier: voice
    reason: "Someone may be on the lawn"

  - id: water_heater
    when: {type: water_heater.*}
    tier: voice
    reason: "Water may scald, or stand too cool"

  - id: known_contact
    when: {type: send_email, is_new_counterparty: false}
    tier: voice
    reason: "Mail to {counterparty}, a known contact"

  - id: dictation
    when: {type: agent.dictate}
    tier: voice
    reason: "An agent will act on these words"

  - id: resume_agent
    when: {type: agent.resume}
    tier: phone_tap
    reason: "A paused agent would go on"

  # One misheard sentence must not wipe anything. Naming the roles lets a member confirm their own.
  - id: clear_list
    when: {type: list.clear, role: [owner, member]}
    tier: voice
    reason: "It cannot be undone"

  - id: wipe
    when: {type: &wipes [memory.forget, reminder.cancel], flag: all, role: [owner, member]}
    tier: voice
    reason: "It cannot be undone"

  - id: wipe_by_others
    when: {type: *wipes, flag: all}
    tier: voice
    reason: "It cannot be undone"

  - id: clear_list_by_others
    when: {type: list.clear}
    tier: voice
    reason: "It cannot be undone"

  - id: everyday
    when:
      type: [light.*, fan.*, media_player.*, climate.*, switch.*, input_boolean.*, vacuum.*, humidifier.*,
             lawn_mower.pause, lawn_mower.dock, timer.*, reminder.*, list.*, todo.*, memory.*, room.announce, set_reminder]
    tier: none
    reason: "An everyday action"

  - id: everyday_scene
    when:
      type: *bundles
      target: [scene.*, light.*, fan.*, media_player.*, climate.*, switch.*, input_boolean.*, vacuum.*, humidifier.*]
    tier: none
    reason: "A scene of everyday devices"

# The least proof that each role needs for anything above `none`, unless the rule names a user or role.
roles:
  owner: none
  member: deny
  child: phone_tap
  guest: deny
  unstated: phone_tap

source_bump:
  agent_initiated: "The assistant proposed this itself"
  from_content: "Outside text may have prompted this"

challenge:
  ttl_s: 30
  avoid_recent: 50

voice:
  reply_weight: 0.6
  command_weight: 0.4
  reply_timeout_s: 8
  min_reply_speech_s: 0.35

attempts:
  limit: 3
  window_s: 600

tokens:
  ttl_s: 60

phone:
  pending_ttl_s: 120

private_readback:
  types: [send_money]
  level: sensitive
