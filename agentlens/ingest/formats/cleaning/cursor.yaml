# Cursor's own wording. notices.py says what each pattern is for.

patterns:
  typed: '(?m:^)<user_query>(.*)</user_query>'
  standing: '<(rules|user_rules|always_applied_workspace_rules)\b[^<>]*>.*?</\1>'
  directory: 'Workspace Path: ([^\n]+)'

injected:
  tags:
    - timestamp
    - user_info
    - rules
    - git_status
    - attached_files
    - agent_(?:skills|transcripts)
    - open_and_recently_viewed_files
