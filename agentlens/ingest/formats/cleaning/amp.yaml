# Amp records most facts as fields. notices.py says what each pattern is for.

patterns:
  shell: '\A(?:Bash|shell_command)\Z'
