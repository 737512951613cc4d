tools:
  plan: todoread todowrite
  handoff: task
