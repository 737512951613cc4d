tools:
  handoff: new_task
  plan: switch_mode
  ask: plan_mode_respond
