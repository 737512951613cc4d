html.kind.friction: 反复失败
problems.friction: "{{ call | code }} 在多个会话中以同样的方式失败：{{ error | quote }}。"
problems.spread: "{{ sessions | count('个会话') }}中失败 {{ failures | number }} 次"
problems.reassigned: '复核人认定的原因：{{ [step and step | step, component, category] | select | join("，") }}。'
problems.dismissed: "复核人已驳回的 {{ incidents | count('起事件') }}未计入，也未列出。"
problems.all_dismissed: "{{ sessions | count('个会话') }}中没有成立的事件。"

problems.lesson.replace: "如果 {{ name | code }} 报错{{ error | quote }}，把 {{ old | code }} 换成 {{ new | code }}。"
problems.lesson.drop: "如果 {{ name | code }} 报错{{ error | quote }}，去掉 {{ old | code }}。"
problems.lesson.launch: "如果 {{ name | code }} 报错{{ error | quote }}，改为以 {{ new | code }} 开头运行。"
problems.lesson.prepare: "如果 {{ name | code }} 报错{{ error | quote }}，先运行 {{ new | code }}，再重试。"
problems.lesson.read: "对文件使用 {{ name | code }} 之前，先用 {{ new | code }} 读取它，以免报错{{ error | quote }}。"
problems.worked: "此法已在 {{ sessions | count('个会话') }}中奏效。"
problems.folders: "来自 {{ folders | codes }}{% if more %} 及另外 {{ more | count('个目录') }}{% endif %}："
problems.no_folder: "来自未记录目录的会话："

problems.shown: >-
  {% if not problems %}未发现问题。{% else %}共 {{ problems | count('个问题') }}
  {%- if shown < problems %}，以上是前 {{ shown }} 个。用 --limit 查看更多{% endif %}。{% endif %}
problems.has_rules: "有 {{ lessons | count('条经验') }}可写入 AGENTS.md 或 CLAUDE.md：{{ command }}"
problems.read_rules: 这些内容引自日志，粘贴前请先阅读。
problems.no_rules: 暂无经验。须有两个会话遇到同一错误，并以同一方式解决。
