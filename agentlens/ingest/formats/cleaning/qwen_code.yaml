# What Qwen Code adds to the wording of Gemini CLI, from which it derives. notices.py says what each pattern is for.

injected:
  tags:
    - qwen:[a-z-]+

patterns:
  attached: '--- Content from referenced files ---'
