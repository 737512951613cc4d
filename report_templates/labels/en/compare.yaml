compare.worse: "{{ dimension | capital }} {{ new | code }} is worse than {{ base | code }}, beyond chance."
compare.not_worse: "These sessions do not show {{ dimension }} {{ new | code }} to be worse than {{ base | code }}."
compare.note: >-
  Sessions with a medium or high incident, out of those that could be checked, with 95% intervals. Where the intervals
  are wide, a real difference can go unseen.
compare.column.measure: measure
compare.column.verdict: verdict
compare.measure.any: any incident
compare.measure.failed: failed outcome
compare.verdict.worse: WORSE
compare.verdict.better: better
compare.verdict.no_difference: within chance
compare.verdict.unchecked: not compared
compare.only_with: Problems seen only with {{ name }}
compare.problem: "{{ kind }} in {{ rate }}, such as {{ id }}: {{ summary }}"
