# Cues in the arguments of calls.

sql:
  match: ['\A\s*(?:select|with|insert|update|delete|drop|alter|create|truncate|describe|desc|show|explain|pragma)\s']
  examples: ["SELECT 1", "delete from t"]

# A shell command that writes, though its program usually reads.
writing_shell:
  match:
    - '(?:^|[^0-9&<>=-])>>? ?(?:[\w.~$"]|/[^d]|/d[^e])'
    - '\b(?:sed|perl) (?:-\w+ )*-p?i\b'
    - '(?:-X|--request) ?(?:POST|PUT|PATCH|DELETE)\b'
  examples: ["echo a > notes.txt", "sed -i s/a/b/ x.py"]
  counterexamples: ["ls 2>/dev/null", "ls > /dev/null", "make 2>&1"]

test_run:
  match: ['\b(?:pytest|unittest|runtests|tox|jest|vitest|rspec|phpunit|ctest)\b', '(?:\b|_)tests?\b(?:[^/.]|$)']
  examples: ["npm test", "run_tests", "python -m pytest -q"]
  counterexamples: ["ls tests/"]

build_run:
  match: ['\b(?:build|compile|make|tsc|javac|gcc)\b']
  examples: ["cargo build"]

calendar:
  match: ['(?:\b|_)cal(?:endar)?(?:\b|_)|agenda|events|meetings|日程|日历']
  examples: ["cal_day"]

free_slots:
  match: ['free|slot|availab|空闲']
  examples: ["calendar.free"]

granting:
  match: ['\b(?:approved?|grant|accept|refund)\b|同意|批准|退款']
  examples: ["decide claim approve"]

url:
  match: ['https?://[^\s/"''`]+(?:/[^\s"''`?#)\\]*)?']
  examples: ["curl https://api.example.com/v1/orders?id=3"]
