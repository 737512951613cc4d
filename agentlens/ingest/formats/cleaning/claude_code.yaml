# Claude Code's own wording. Patterns match at the start of a text unless they say otherwise, and `.` matches a line break.

# What it writes in the user's role, besides what ../../injected.yaml lists for every format.
injected:
  tags:
    - user-memory-input
    - system[-_]instruction
    - ide_[a-z_]+
    - post-tool-use-hook
    - session-start-hook
    - (?:agent|bash)-notification
    - background-task-(?:input|output)
    - fork-boilerplate
    - tick
  passages:
    - {opening: '<(?:teammate|agent|cross-session)-message\b', closing: '</(?:teammate|agent|cross-session)-message>'}
    - {opening: 'Tool loaded\.(?=\n|\Z)', closing: ''}
    - {opening: '\[Image: (?:source:|original \d)', closing: '\]'}
    # The notice of a background task, which goes through the same queue as the person's messages.
    - {opening: '\{"task_id": ?"', closing: '"\}'}
    - opening: '(?:Another Claude|A peer) session sent a message'
    - opening: 'Operation stopped by hook:'
    - opening: '(?:SubagentStop|UserPromptSubmit|SessionStart|TeammateIdle|TaskCompleted)\S* (?:hook (?:feedback|success|error)|operation blocked by hook)'
    - opening: 'Base directory for this skill:'
    - opening: 'Unknown (?:skill|slash command): \S+\s*\Z'
    - opening: 'Continue from where you left off\.\Z'

# Of results that are flagged as errors. The first that matches holds.
statuses:
  denied:
    - "The user doesn't want to proceed with this tool use"
    - 'Permission for this tool use was denied\. The tool use was rejected'
    - 'The agent proposed a plan that was rejected by the user'
    - 'User (?:rejected|denied)'
  cancelled:
    - 'Sibling tool call errored'
    - 'Cancelled: parallel tool call'
    - '(?:Error: )?Streaming fallback - tool execution discarded'
    - "The user doesn't want to take this action right now"
    - 'Interrupted by user'
    - '(?:Exit code \d+\n)?\[Request interrupted by user'
  # A rule in the settings, or a classifier, refused.
  error: 'Permission (?:to use .{1,2000}|for this \w+) has been denied'

patterns:
  interruption: '\[Request interrupted by user'
  summary: 'This session is being continued from a previous conversation'
  # Anywhere in a text.
  standing:
    - '<user-memory-input>.*'
    - '<system[-_]instruction>.*'
    - '(?m:^Contents of [^\n]{1,500} \((?:project|user''s private) [a-z ]*instructions).*'

  command: '\s*<command-(?P<first>name|message)>'
  command_name: '<command-name>(/[^<>\s]+)</command-name>'
  command_arguments: '<command-args>(.*)</command-args>'
  # What stands before or after a command that the harness ran by itself.
  around_local_command: ['\s*<local-command-', 'Caveat: The messages below were generated']
  # The result of a call by which the agent itself gave a command.
  launched_command: 'Launching (?:command|skill):'
  steering_command: >-
    /(?:add-dir|agents|clear|compact|config|context|copy|cost|doctor|effort|exit|export|fast|help|hooks|ide|login|logout|mcp|memory|model|permissions|plugin|quit|rename|resume|rewind|skills|status|tasks|theme|usage|vim)(?:\s|\Z)
  # Local commands whose arguments go to the agent as its task.
  asking_command: '/(?:goal|plan) (?!(?:open|clear)\Z)'

  refusal_with_words: '(?P<notice>[^\n]*?) (?:To tell you how to proceed, the|The) user said:\s(?P<words>.*)'
  # Anywhere in those words: where the harness goes on in its own.
  after_words:
    - "\\s*Note: The user's next message may contain a correction"
    - '\A\s*The user (?:wants to clarify these questions|has indicated they have provided enough answers)'

  error_tags: '\s*<tool_use_error>(.*)</tool_use_error>\s*\Z'
  preview_tags: '\s*<persisted-output>\n(.*)\n</persisted-output>\s*\Z'
  no_output: '\(\w+ completed with no output\)\Z'
  # At the end of a result: what the harness appends.
  footer:
    - '(?:\A|\n)Shell cwd was reset to [^\n]+\Z'
    - '\nagentId: \w+ \([^\n]*\)(?:\s*<usage>[^<]*</usage>)?\s*\Z'
  in_background:
    - 'Command (?:running in background|was manually backgrounded by user|[^\n]{1,200}moved to the background)[^\n]{0,20}?\bID: (?P<task>\w+)'
    - 'Async agent launched successfully.{0,400}?\bagentId: (?P<agent>\w+)'
  task_report: >-
    (?:<(?:retrieval_status|task_id|task_type)>[^<]*</\w+>\s*)*<status>(?P<state>\w+)</status>\s*(?:<exit_code>(?P<code>-?\d{1,10})</exit_code>)?
  # Anywhere in such a report.
  task_output: '<(output|stdout|stderr|error)>\n?(.*?)(?:\n?</\1>(?=\n\n<|\s*\Z)|\Z)'
