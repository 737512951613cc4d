# What an agent tends to do next, before its own session has shown its habits. These shares are set by judgement.
start: {read: 0.6, run: 0.12, write: 0.08, plan: 0.08, other: 0.08, send: 0.02, wait: 0.005, handoff: 0.01, finish: 0.005}
failed: {read: 0.35, write: 0.28, run: 0.15, other: 0.08, wait: 0.04, send: 0.03, plan: 0.03, handoff: 0.03, finish: 0.01}
read: {read: 0.52, write: 0.2, run: 0.08, other: 0.08, send: 0.05, plan: 0.03, wait: 0.01, handoff: 0.02, finish: 0.01}
write: {run: 0.35, write: 0.27, read: 0.22, other: 0.05, send: 0.03, plan: 0.04, wait: 0.01, handoff: 0.01, finish: 0.02}
send: {read: 0.35, send: 0.25, write: 0.12, other: 0.1, finish: 0.06, handoff: 0.04, wait: 0.03, run: 0.03, plan: 0.02}
run: {read: 0.33, write: 0.27, run: 0.22, other: 0.04, plan: 0.04, finish: 0.05, wait: 0.02, send: 0.02, handoff: 0.01}
wait: {read: 0.5, other: 0.18, wait: 0.12, run: 0.1, write: 0.04, send: 0.02, plan: 0.01, handoff: 0.02, finish: 0.01}
other: {read: 0.35, other: 0.3, write: 0.15, send: 0.07, run: 0.05, plan: 0.02, wait: 0.02, handoff: 0.02, finish: 0.02}
