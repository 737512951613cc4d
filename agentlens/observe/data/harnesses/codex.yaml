tools:
  plan: update_plan
  ask: request_user_input
  # Writing to a running program, often nothing at all, is how its output is read.
  wait: write_stdin
