export.examples: 已导出训练样本 {{ train | number }} 条、验证样本 {{ validation | number }} 条：来自记录 {{ recorded | number }} 条，经复核 {{ reviewed | number }} 条，由模型标注 {{ model | number }} 条。
export.no_examples: 所选来源没有给出任何一步的目标。请用 `agentlens review` 确认事件，或用 `agentlens scan --model` 标注步骤。
export.one_sided: "{{ file }} 为空，因为划分以整个会话为单位。请导出更多会话，或调整 --validation。"
eval.not_judged: "{{ total | number }} 个已标注会话中有 {{ sessions | number }} 个未经模型完整评判，双方均不计入：{{ ids | codes }}{% if sessions > ids | length %} 等{% endif %}。"
eval.none_judged: 没有可比较的会话。请排除上述原因，或不指定模型，只为规则评分。
