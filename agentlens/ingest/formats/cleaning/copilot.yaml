# The wording of GitHub Copilot's CLI and of its chat in VS Code. notices.py says what each pattern is for.

# The first that matches the start of a result holds.
statuses:
  denied:
    - 'The user rejected this tool call'
    - 'The user chose to skip the tool call'
  cancelled: 'The user cancelled the tool call'
  pending:
    - 'Command is running in terminal with ID'
    - '(?:.*\n)?<command [^\n<>]*(?:is still running|started in (?:detached )?background)[^\n]*>\s*\Z'
  error: 'ERROR(?: while calling tool)?: '

patterns:
  standing: '<custom_instruction>.*?</custom_instruction>'
  shell: '\A(?:(?:read_|write_)?(?:bash|powershell)|run_in_terminal)\Z'
  exit_code:
    - '(?:\A|\n)<(?:exited|[^\n<>]*completed) with exit code (-?\d{1,10})>\s*\Z'
    - '(?:\A|\n+)Command exited with code (-?\d{1,10})\s*\Z'
  wrapper: '\A\s*Command produced no output\s*\Z'
  words: '(?<=this tool call\.) User feedback: (.*)'
