compare.worse: "{{ dimension }} {{ new | code }} 比 {{ base | code }} 差，差异超出偶然范围。"
compare.not_worse: "这些会话未显示{{ dimension }} {{ new | code }} 比 {{ base | code }} 差。"
compare.note: 表中为可检查的会话里出现中、高级别事件的会话数，括号内为 95% 区间。区间较宽时，真实的差异可能看不出来。
compare.column.measure: 指标
compare.column.verdict: 结论
compare.measure.any: 任一事件
compare.measure.failed: 结果为失败
compare.verdict.worse: 更差
compare.verdict.better: 更好
compare.verdict.no_difference: 在偶然范围内
compare.verdict.unchecked: 未比较
compare.only_with: 仅见于 {{ name }} 的问题
compare.problem: "{{ kind }}：{{ rate }}，例如 {{ id }}：{{ summary }}"
