# Factory Droid's own wording. notices.py says what each pattern is for.

injected:
  passages:
    - opening: 'Request (?:interrupted|cancelled) by user\.?\Z'

# The first that matches the start of a result holds.
statuses:
  denied: '(?:Error: )?(?:Tool execution (?:was )?(?:rejected|denied) by (?:the )?user|Plan not approved)'
  cancelled: '(?:Error: )?Tool execution (?:was )?(?:cancelled|interrupted)'

patterns:
  attached: '(?m:^Contents of [^\n]+ \(lines \d+.\d+ of \d+\):$)'
  interruption: '\ARequest (?:interrupted|cancelled) by user'
  standing: '<coding_guidelines>.*?</coding_guidelines>'
  shell: '\AExecute\Z'
  exit_code:
    - '\A(?:Error: )?Command failed \(exit code: (-?\d{1,10})\)\n*'
    - '(?:\A|\n+)\[Process exited with code (-?\d{1,10})\]\s*\Z'
  wrapper: '\ACommand completed successfully\Z'
