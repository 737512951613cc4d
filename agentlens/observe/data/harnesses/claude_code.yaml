# Tools whose names mislead.
tools:
  plan: EnterPlanMode TaskCreate TaskGet TaskList TaskUpdate TodoWrite
  handoff: Agent Task
  ask: AskUserQuestion ExitPlanMode
  wait: BashOutput KillShell TaskOutput TaskStop
  read: LSP Skill ToolSearch

calls.harness_file:
  - ['/\.claude/(?:plans|projects|todos)/', "/home/u/.claude/plans/a.md"]
