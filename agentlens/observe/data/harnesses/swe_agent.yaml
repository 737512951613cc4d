tools:
  read: goto
  finish: submit

results.subject_file:
  - ['\[File: +[\w./~-]*\w\.[a-z]\w{0,5}\b', "[File: /app/main.py (13 lines total)]"]
results.harmless:
  - ['\bdid not produce any output', "Your command ran successfully and did not produce any output."]
results.success_line:
  - ['^your command ran successfully', "Your command ran successfully"]
person.task_label:
  - ['\bissue text:\s*$', "Here's the issue text:"]
