tools:
  plan: report_intent
  handoff: runSubagent
  wait: get_terminal_output read_agent read_bash write_bash
