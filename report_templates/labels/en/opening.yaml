opening.rejected: "{{ records | count('record') }} rejected; the rest was read."
opening.worst: "{{ path }} holds {{ sessions | count('session') }}. This is the worst, {{ id }}; scan it to choose another."
