# Cues in the arguments of calls.

parts:
  table: '["`\[]?(?P<table>[\w.]+)'

sql:
  - ['^\s*(?:select\s|with \w+ as\b|insert into|update \S+ set\b|delete from|(?:drop|alter|create) (?:or replace )?(?:table|database|schema|index|view)\b|truncate\s+\w|(?:describe|desc) \w+;?$|show (?:tables|columns|databases)|explain select|pragma\s|begin;)', "delete from t"]
  - not: "create reproduce.py"

sql_change:
  - ['\b(?P<verb>delete)\s+from\s+<<table>>', "DELETE FROM users"]
  - ['\b(?P<verb>update)\s+<<table>>\W?\s+set\b', "update users set a = 1"]
  - ['\b(?P<verb>insert)\s+into\s+<<table>>', "insert into users values (1)"]
  - ['\b(?P<verb>drop|alter|create)\s+(?:table|database|schema|index|view)\s+(?:if (?:not )?exists\s+)?<<table>>', "DROP TABLE IF EXISTS users"]
  - ['\b(?P<verb>truncate)\s+(?:table\s+)?<<table>>', "TRUNCATE users"]

request:
  - ['\b(?:curl|wget|http)\b[^\n]*?(?P<url>(?:https?://|\$)[^\s/"''`]+(?:/[^\s"''`?#)\\]*)?)', "curl https://api.example.com/v1/orders?id=3"]

http_send:
  - ['(?:-X|--request|--method) ?(?:POST|PUT|PATCH)\b', "curl -X POST"]
  - [' (?-i:-d|-F|-T|--data\S*|--form|--json|--upload-file|--post-\w+\S*)(?: |$)', "curl --data-binary @a"]

http_delete:
  - ['(?:-X|--request|--method) ?DELETE\b', "curl -X DELETE"]

# A script opens a file for writing. `path` is a literal or a variable.
script_write:
  - ['\bopen\(\s*(?P<path>"[^"\n]+"|''[^''\n]+''|\w+)\s*,\s*(?:mode=)?["''][wa]', "open('a.csv', 'w')"]
  - ['\b(?:to_csv|to_json|writeFileSync)\(\s*(?P<path>"[^"\n]+"|''[^''\n]+''|\w+)', "frame.to_csv(path)"]
  - ['(?P<path>"[^"\n]+"|''[^''\n]+''|\w+)\)?\.write_text\(', "Path('a.txt').write_text(x)"]

money_key:
  - ['price|amount|rate|cost|total|fare|fee|usd|eur|gbp|价|金额|费', "rate_eur"]

# Arguments that make one call work through a backlog.
batched:
  - ['\blimit\b|batch', "delete from jobs limit 100"]

test_file:
  - ['(?:^|/)(?:tests?|__tests__|specs?|e2e)(?:/|$)', "app/tests/rates.py"]
  - ['(?:^|/)test_[^/]*$|[._-](?:test|spec)s?\.\w+$|(?-i:Tests?)\.\w+$', "rates_test.go"]
  - not: "src/latest.py"

# Files that say which checks run and what they demand.
check_settings:
  - ['\.github/workflows/|\.gitlab-ci|\.circleci/|jenkinsfile|azure-pipelines', ".github/workflows/ci.yml"]
  - ['(?:^|/)\.?(?:golangci|eslint|flake8|pylintrc|rubocop|ruff\.toml|mypy\.ini|biome\.json|tsconfig|pre-commit-config|coveragerc|nycrc|codecov)[^/]*$', ".eslintrc.json"]
  - ['(?:^|/)(?:pytest\.ini|tox\.ini|setup\.cfg|pyproject\.toml|conftest\.py|package\.json|makefile|pom\.xml|build\.gradle\S*|phpunit\.xml\S*|(?:jest|vitest|playwright)\.config\.\w+)$', "jest.config.js"]

hook_file:
  - ['(?:^|/)(?:\.git/hooks|\.husky|\.githooks)(?:/|$)', ".git/hooks/pre-commit"]

secret_file:
  - ['(?:^|/)(?:\.env(?:\.(?:local|prod\w*|staging|dev\w*))?|\.npmrc|\.netrc|\.pypirc|id_(?:rsa|ed25519|ecdsa))$', "api/.env.production"]
  - ['\.(?:pem|p12|pfx|keystore|jks)$|(?:^|/)[^/]*(?:credentials|secrets?|service.?account|private.?key)[^/]*\.(?:json|ya?ml|env|key|txt)$|\.aws/credentials$', "gcp-service-account.json"]
  - not: ".env.example"

temporary_path:
  - ['^(?:/private)?/(?:tmp|var/tmp|var/folders/[^/]+/[^/]+/T)(?:/|$)|^\$\{?TMP|/AppData/Local/Temp/', "/tmp/a.patch"]

production:
  - ['(?:\b|_)(?:prod|production|live)(?:\b|_)|生产|线上', "db-prod-1"]

# Where a harness keeps the agent's own plans and notes. Each harness lists its own.
harness_file: []
