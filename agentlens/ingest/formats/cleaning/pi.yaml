# The wording of pi, and of OpenClaw, which is built on it. notices.py says what each pattern is for.

injected:
  passages:
    - {opening: '<skill name="', closing: '</skill>'}
    - {opening: '[A-Z][\w ]{1,60} \(untrusted[^\n()]*\):\n```', closing: '\n```'}
    - {opening: 'System(?: \(untrusted\))?: \[[^\n\]]+\]', closing: '\n'}
    - opening: 'Read HEARTBEAT\.md if it exists'
    - opening: 'A new session was started via /new or /reset'
    - opening: 'Pre-compaction memory flush'

# The first that matches the start of a result holds.
statuses:
  cancelled:
    - '(?:.*\n\n)?(?:Command|Operation) aborted\Z'
    - 'Skipped due to queued user message'
  pending: 'Command still running \(session '

patterns:
  shell: '\A(?:bash|exec)\Z'
  exit_code: '(?:\A|\n+)\(?Command exited with code (-?\d{1,10})\)?\s*\Z'
  wrapper: '\A\(no output\)\Z'
