# Codex's own wording. Patterns match at the start of a text unless they say otherwise, and `.` matches a line break.

# What it writes in the user's role, besides what ../../injected.yaml lists for every format.
injected:
  tags:
    - skill
    - subagent_notification
    - user_(?:shell_command|action)
    - (?:goal|codex_internal|in-app-browser)[-_]context
    - recommended_plugins
    - hook_prompt
    - heartbeat
  passages:
    - opening: '# (?:Context from my IDE setup|Files mentioned by the user|In app browser|Selected text):'
      closing: '## My request(?: for Codex)?:'
    - {opening: '<image(?: name=[^\n]*)?>\n\[image\]\n</image>(?=\s*\S)', closing: ''}
    - opening: 'Warning: (?:apply_patch was requested via|The maximum number of unified exec processes)'

# Of results that have no exit code. The first that matches holds.
statuses:
  denied:
    - '(?:[\w ]{0,40} )?rejected by user'
    - '\w+ failed[^\n]*Rejected\(\\?"(?:[\w ]{0,40} )?rejected by user'
    - 'user rejected MCP tool call'
  cancelled:
    - '(?:Wall time: [^\n]*\n)?aborted(?: by user[^\n]*)?\Z'
    - 'user cancelled MCP tool call'
  error:
    - '(?:apply_patch(?: verification)?|exec_command|write_stdin|unified exec) failed\b'
    - 'failed (?:to parse function arguments|in sandbox)'
    - '(?:execution error|tool call error|unsupported (?:custom tool )?call|patch rejected):'
    - 'Script failed|(?:Exit code:|Process exited with code) -?[1-9]'
    - 'approval policy is \w+; reject command'
    - '(?:Command|Tool call) blocked by \w+ hook'

patterns:
  # Of a user's text that the reader has always taken for Codex's. Event keys rest on this, so new wording goes above.
  not_typed: >-
    \s*<(?:skill|subagent_notification|user_shell_command|user_action|goal_context|codex_internal_context|recommended_plugins|hook_prompt)[ >]
  interruption: '\s*<turn_aborted>'
  summary: 'Another language model started to solve this problem'
  # Anywhere in a text.
  directory: '<cwd>([^<\n]+)</cwd>'
  # Anywhere in a text: the parts of a message that say whose they are.
  section:
    - '(?P<standing>(?m:^# AGENTS\.md instructions).*?(?:</INSTRUCTIONS>|\Z)|<user_instructions>.*?(?:</user_instructions>|\Z))'
    - '(?m:^)<(?P<tag>[a-z]+(?:_[a-z]+)+|permissions|tools|skill)\b.*?(?:</(?P=tag)\b[^<>\n]*>(?=\s*?\n|\s*\Z)|\Z)'
  # Developer messages that are Codex's own, though they have no tag.
  own_guidance:
    - '\s*You are (?:Codex|`/root|an agent in a team)'
    - '\s*(?:Approved command prefix|(?:Allowed|Denied) network rule) saved'
    - '\s*Generated images are saved'
    - '\s*## Memory\n'

  # The lines above an output. Versions add their own, so only the first must be known.
  header: >-
    (?:Command: .*?\n(?=Chunk ID:))?(?P<facts>(?:Chunk ID:|Exit code:|Wall time|Process (?:exited|running)|Script (?:completed|failed|running|terminated))(?:[^\n]{0,200}\n){1,9}?)Output:\n?
  # Anywhere in those lines.
  exit_code: '(?:Exit code:|Process exited with code) (-?\d{1,10})\n'
  running_process: 'Process running with session ID (\d+)'
  script_state: 'Script (?:(?P<state>completed|failed|terminated)|running with cell ID (?P<cell>\S+))'
  truncation: '(?:Warning: truncated output \([^\n]*\)\n)?Total output lines: \d+\n\n'
  # Anywhere in a script's output.
  script_error: '(?m:^)Script error:\n'
  patch_failure: 'apply_patch (?:verification )?failed|patch rejected'
