# The wording of Cline and Roo Code. notices.py says what each pattern is for.

injected:
  passages:
    - opening: '\[(?:ERROR|TASK RESUMPTION|NOTE)\]'
    - opening: '<(?:explicit_instructions|hook_context|file_content|folder_content)\b'

# The first that matches the start of a result holds.
statuses:
  denied: '(?:\{"status": ?"denied"|The user denied this operation)'
  cancelled:
    - 'Tool \[\w+\] was not executed because'
    - 'Skipping tool '
    - 'Tool [^\n]*?was interrupted and not executed'
    - 'Task was interrupted before this tool call could be completed'
  pending: 'Command is still running'
  error:
    - 'The tool execution failed'
    - '\{"status": ?"error"'

patterns:
  typed: '(?m:^)<(task|feedback|user_message|answer)>(.*?)</\1>'
  directory: '# Current (?:Working|Workspace) Directory \(([^\n]+)\) Files'
  shell: '\Aexecute_command\Z'
  asking: '\A(?:ask_followup_question|attempt_completion|plan_mode_respon(?:d|se))\Z'
  exit_code:
    - '\ACommand (?:failed with |executed successfully \()exit code (-?\d{1,10})\)?\.?(?:\nOutput:\n?)?'
    - '\ACommand executed in terminal [^\n]*?(?:\n)?Exit code: (-?\d{1,10})(?:\nOutput:\n?)?'
  wrapper: '\ACommand executed\.(?:\nOutput:\n?|\Z)'
  error_text: '\AThe tool execution failed with the following error:\n<error>\n?(.*?)\n?</error>'
  words:
    - '<(feedback|user_message|answer)>(.*?)</\1>'
    - ',\s*"feedback": ?"(.*)"\}\Z'

  # The reader uses the rest, at the start of a block of text.
  result_heading: '\[(?P<tool>\w+)(?: [^\n]*?| for ''.*?''[^\n]*?)?\] Result:[ \n]*'
  not_run: '(?:Tool|Skipping tool) \[(?P<tool>\w+)'
  # It is no part of the result before it.
  after_result:
    - '\s*<environment_details>'
    - '\s*# (?:TODO LIST|Todo List|task_progress)'
    - '\[(?:TASK RESUMPTION|ERROR)\] (?:This task|You did not)'
    - '(?:The user (?:approved this operation and )?provided the following \w+|New instructions for task continuation):\n<'
