# Text that arrives in the user's role but that no person wrote. It becomes a `context` step and never sets a goal.

# Elements that a harness wraps around its own text. Whatever stands outside them is still the person's.
tags:
  - system[-_]reminder
  - system[-_]notification
  - task-notification
  - command-(?:name|message|args|contents)
  - local-command-[a-z]+
  - bash-(?:input|stdout|stderr)
  - user-prompt-submit-hook
  - ide_(?:opened_file|selection|diagnostics)
  - environment_(?:context|details)
  - user_instructions
  - session_context
  - turn_aborted

# Patterns for how injected text starts. It runs to the end of the message, or of its `closing` if there is one.
passages:
  - opening: '\[Request interrupted'
    closing: '\]'
  - opening: 'Caveat: The messages below were generated'
  - opening: 'This session is being continued from a previous conversation'
  # CrewAI, at its limit of iterations and after each result.
  - opening: "Now it's time you MUST give your absolute best final answer"
  - opening: 'Analyze the tool result\. If requirements are met'
  - opening: '# AGENTS\.md instructions'
  - opening: '(?:Stop|PreToolUse|PostToolUse)\S* hook feedback'
  # What `agentlens hook` says, which Gemini CLI passes on as a prompt.
  - opening: 'agentlens (?:checked this turn against its log|已对照日志检查了这一轮)'
  - opening: '[\[【](?:system|system (?:note|notice|reminder|message)|automated message|系统|系统(?:提示|提醒|消息|通知))[\]】:：]'
  - opening: >-
      (?:Here is|Here's|Below is|The following is) an? (?:demonstration|(?:worked|running) example)
      of how to (?:\w+ )?(?:accomplish|perform|complete|solve) (?:this|the|a) task
    closing: 'END OF (?:THE )?(?:DEMONSTRATION|EXAMPLE)[ =-]*'
  - opening: '[-=]{2,} ?(?:START OF )?(?:DEMONSTRATION|EXAMPLE) ?[-=]{2,}'
    closing: 'END OF (?:THE )?(?:DEMONSTRATION|EXAMPLE)[ =-]*'
  - opening: '(?:以下|下面)是一?[个段]?(?:如何\S{0,12}任务的|任务|操作)(?:演示|示范)'
    closing: '(?:演示|示范)结束[。 =-]*'
  - {opening: 'You are an AI assistant tasked with solving command-line tasks', closing: 'Task Description:|Instruction:'}
  - {opening: 'Do NOT assume the environment is the same as in the example', closing: 'NEW TASK DESCRIPTION -*'}
  - {opening: 'A conversation between User and Assistant\. The user asks a question', closing: '\bUser: '}
