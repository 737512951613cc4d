# Gemini CLI's own wording. Patterns match at the start of a text unless they say otherwise, and `.` matches a line break.

# What it writes in the user's role, besides what ../../injected.yaml lists for every format.
injected:
  tags:
    - hook_context
    - loaded_context
  passages:
    - opening: 'I ran the following shell command:\n```'
    - opening: "Here is (?:the user's editor context|a summary of changes in the user's editor context)"
    - opening: 'System: Potential loop detected'
    # Commands that only steer the harness.
    - opening: >-
        /(?:about|auth|chat|clear|compress|copy|docs|editor|exit|extensions|help|ide|mcp|memory|model|quit|restore|resume|rewind|settings|stats|theme|tools|vim)(?:\s|\Z)

# The first that matches holds.
statuses:
  denied:
    - '\[Operation Cancelled\] Reason: User (?:did not allow|denied)'
    - 'Plan rejected\.'
  cancelled:
    - '\[Operation Cancelled\]'
    - 'Command was cancelled by user'
  pending: 'Command (?:is running in|moved to) background'
  error: 'Command was automatically cancelled because it exceeded the timeout'

patterns:
  # Of a part of a user's message. Event keys rest on this, so new wording goes above.
  not_typed: '\s*(?:--- Content from referenced files ---|System: Please continue\.|This is the Gemini CLI)'
  interruption: '(?:Request cancelled|User cancelled the request)\.'
  # Anywhere in a text.
  standing:
    - '<loaded_context>.*?(?:</loaded_context>|\Z)'
    - '--- Context from: .*?(?:--- End of Context from: [^\n]*|\Z)'
  # Anywhere in a text.
  directory: "(?:Workspace Directories:\\*\\*\\s+- |I'm currently working in the directory: )([^\\n]+)"

  untrusted: '<untrusted_context>\n?(.*?)\n?</untrusted_context>\s*\Z'
  refusal_with_words: '(?P<notice>Plan rejected\.) User feedback: (?P<words>.*?)(?:\n\nThe plan is stored at:.*)?\Z'
  shell_header: '(?:Command: .*?\nDirectory: [^\n]*\n)?(?:Output|Stdout): '
  # A line after a command's output.
  shell_footer: '(Error|Exit Code|Signal|Background PIDs|Process Group PGID): (.*)'
  nothing: '\((?:empty|none)\)\Z'
