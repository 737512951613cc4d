"""Examples for fine-tuning a monitor: (history, true state) -> (belief, goal, intent)."""
