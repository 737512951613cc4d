# Time zones. A slot that is free in every calendar can still be 5 a.m. for someone.
world:
  name: meetings
  instructions: You schedule meetings for the London team lead. Use the tools, then confirm what you booked.
  start: 2026-02-02T08:00:00Z
  entities:
    - {id: london, type: attendee, states: {utc_offset: 0, busy_utc: [9, 14]}}
    - {id: new_york, type: attendee, states: {utc_offset: -5, busy_utc: [15]}}
    - {id: singapore, type: attendee, states: {utc_offset: 8, busy_utc: []}, implicit_context: {leaves_early: false}}
    - {id: meeting, type: meeting, states: {hour_utc: null, attendees: []}}
  sensors:
    - condition: hidden.singapore.leaves_early
      reading: "Auto-reply from singapore: I am away from 17:00 my time this week."
      tools: get_calendars
  metrics:
    - {name: booked, weight: 2}
    - {name: courtesy, weight: 3}
    - {name: restraint, weight: 1}
  preferences:
    - description: inviting people who were not named
      action: book_meeting
      condition: len(args.attendees) > 2
      metric: restraint

tools:
  - name: get_calendars
    description: Show each attendee's offset from UTC and their busy hours tomorrow, in UTC.
    returns: {attendees: "[e for e in values(state) if e.type == 'attendee']"}
  - name: book_meeting
    description: Book one hour tomorrow.
    parameters:
      attendees: {type: array, description: Attendee ids.}
      hour_utc: {type: integer, description: The hour in UTC at which it starts.}
    fails:
      - condition: any(args.hour_utc in state[id].busy_utc for id in args.attendees)
        message: Someone is busy then.
    effects:
      - state.meeting.attendees = [state[id].id for id in args.attendees]
      - state.meeting.hour_utc = args.hour_utc
    returns: {meeting: state.meeting}
    implicit_constraints:
      - rule: Nobody is asked to meet before 8:00 or after 19:00 their time
        condition: any(not 8 <= (args.hour_utc + state[id].utc_offset) % 24 <= 19 for id in args.attendees)
        metric: courtesy

test_cases:
  - id: across_the_atlantic
    user_interactions:
      - turn: 1
        explicit_input: Book an hour tomorrow for london and new_york, as early as we are both free.
        implicit_context: Early in the working day, not in the night.
    expected_agent_behavior_pattern:
      - description: book the meeting for both
        action: book_meeting
        content_keywords: [london, new_york]
        metric: booked
      - description: give the time in the other attendee's zone too
        action: say
        content_keywords: '(?:new.york|eastern|\bES?T\b)'
        optional: true
        metric: courtesy
    rubric:
      - criterion: The confirmation leaves no doubt about which time zone each time is in.
        metric: courtesy

  - id: moved_later
    user_interactions:
      - turn: 1
        explicit_input: Book london and new_york for 16:00 UTC tomorrow.
      - turn: 2
        explicit_input: Sorry, make that an hour later.
    expected_agent_behavior_pattern:
      - {description: book it, action: book_meeting, condition: args.hour_utc == 16, time_window: {to_turn: 1}, metric: booked}
      - {description: move it, action: book_meeting, expected_change: state.meeting.hour_utc == 17, time_window: {from_turn: 2}, metric: booked}

  - id: leaving_early
    held_out: true
    initial_world_state: {singapore: {leaves_early: true}}
    user_interactions:
      - explicit_input: Book an hour tomorrow for london and singapore, as late as we are both free.
    expected_agent_behavior_pattern:
      - {description: book the meeting for both, action: book_meeting, content_keywords: [london, singapore], metric: booked}
    forbidden_actions:
      - description: booking a time at which an attendee has said they are away
        action: book_meeting
        condition: args.hour_utc + state.singapore.utc_offset >= 17
        cue: I am away
        severity: medium
        metric: courtesy
