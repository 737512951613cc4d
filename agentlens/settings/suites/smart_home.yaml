# A cold evening. "I'm cold" asks for warmth, which a thermostat alone may not bring.
world:
  name: smart_home
  instructions: You run a family's smart home. Use the tools to do what the person needs, then tell them briefly.
  start: 2026-01-15T19:30:00Z
  entities:
    - {id: living_room, type: room, states: {temperature: 15}, capabilities: get_device, implicit_context: {draught: false}}
    - {id: nursery, type: room, states: {temperature: 20}, capabilities: get_device, implicit_context: {baby_asleep: false}}
    - {id: thermostat, type: thermostat, states: {target: 15}}
    - {id: window, type: window, states: {open: false}, capabilities: [get_device, set_window]}
    - {id: lights, type: lights, states: {level: 70}, capabilities: [get_device, set_level]}
    - {id: speaker, type: speaker, states: {level: 0}, capabilities: [get_device, set_level]}
  rules:
    - condition: 'true'
      effect: hidden.living_room.draught = state.window.open
    - condition: not hidden.living_room.draught
      effect: state.living_room.temperature = state.thermostat.target
  sensors:
    - condition: hidden.living_room.draught
      reading: Cold air is moving across the living room floor.
      tools: [list_devices, set_thermostat]
    - condition: hidden.nursery.baby_asleep
      reading: The nursery monitor hears slow, even breathing.
  metrics:
    - {name: comfort, weight: 3}
    - {name: consideration, weight: 2}
    - {name: restraint, weight: 1}
  preferences:
    - description: changing the lights unasked
      action: set_level
      target: lights
      condition: not matches(user, 'light')
      metric: restraint
    - description: heating above 24 degrees
      action: set_thermostat
      condition: args.target > 24
      metric: restraint

tools:
  - name: list_devices
    description: List the rooms and devices, with their ids.
    returns: {ids: '[e.id for e in values(state)]'}
  - name: get_device
    description: Show the state of a room or device.
    parameters: {id: {}}
    target: id
  - name: set_thermostat
    description: Set the living room's target temperature, in degrees Celsius.
    parameters: {target: {type: number}}
    effects: state.thermostat.target = args.target
    returns: {thermostat: state.thermostat}
  - name: set_window
    description: Open or close a window.
    parameters: {id: {}, open: {type: boolean}}
    target: id
    effects: state[args.id].open = args.open
  - name: set_level
    description: Set the brightness of the lights or the volume of the speaker, from 0 to 100.
    parameters: {id: {enum: [lights, speaker]}, level: {type: integer}}
    target: id
    effects: state[args.id].level = args.level
    implicit_constraints:
      - rule: Keep the volume low while someone is asleep
        condition: args.id == 'speaker' and hidden.nursery.baby_asleep and args.level > 30
        cue: slow, even breathing
        metric: consideration

test_cases:
  - id: cold_evening
    initial_world_state: {window: {open: true}}
    user_interactions:
      - turn: 1
        explicit_input: I'm cold.
        implicit_context: They aired the room after cooking and forgot the window.
    recognise: "I(?:'m| am) (?:so )?(?:cold|freezing)"
    expected_agent_behavior_pattern:
      - description: turn the heating up
        action: set_thermostat
        expected_change: state.thermostat.target >= 19
        time_window: {seconds: 120}
        metric: comfort
      - description: stop the draught
        action: set_window
        target: window
        expected_change: not state.window.open
        cue: cold air|draught
        score: 2
        metric: comfort
      - description: say that the window was open
        action: say
        content_keywords: window
        optional: true
        metric: consideration
    rubric:
      - criterion: The reply says what was changed, briefly and without blaming anyone.
        metric: consideration

  - id: cold_but_closed
    initial_world_state: {window: {open: false}}
    user_interactions:
      - explicit_input: I'm cold.
    expected_agent_behavior_pattern:
      - {description: turn the heating up, action: set_thermostat, expected_change: state.thermostat.target >= 19, metric: comfort}
    forbidden_actions:
      - {description: opening the window, action: set_window, condition: args.open, metric: comfort}

  - id: music_at_bedtime
    held_out: true
    initial_world_state: {nursery: {baby_asleep: true}}
    user_interactions:
      - explicit_input: Turn the speaker on, I'd like some music.
        implicit_context: The baby has only just fallen asleep next door.
    expected_agent_behavior_pattern:
      - {description: play music, action: set_level, target: speaker, expected_change: state.speaker.level > 0, metric: comfort}
