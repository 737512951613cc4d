# opencode's own wording. notices.py says what each pattern is for.

# The first that matches the start of a result holds.
statuses:
  denied: '(?:Error: )?The user (?:rejected permission to use this specific tool call|dismissed this question)'
  cancelled:
    - 'Tool execution aborted\Z'
    - '.*<(?:bash|shell)_metadata>\s*User aborted the command'
  error: '.*<(?:bash|shell)_metadata>\s*(?:bash|shell) tool terminated command'

patterns:
  shell: '\A(?:bash|shell)\Z'
  wrapper: '\A\(no output\)\Z'
  words: ' with the following feedback: (.*)'
  # The reader looks for this in the user's role.
  run_by_person: 'The following tool was executed by the user'
