# Words that filters put together. {} stands for the value.
cite.step: step {}
cite.steps: steps {}
code: "`{}`"
quotation: '"{}"'
join.items: ", "
join.last: " and "
join.sentences: " "
count: "{} {}"
count.plural: "{}s"
times.1: once
times.2: twice
times.3: three times
times.4: four times
times.5: five times
times.6: six times
times.7: seven times
times.8: eight times
times.9: nine times
times.10: ten times
times.many: "{} times"
unit.second: "{} s"
unit.minute: "{} min"
unit.hour: "{} h"
unit.day: "{} d"
