corrections.refuted: '智能体称{{ claim | quote }}，用户却回答{{ quote | quote }}。'
corrections.repeatedly_refuted: '用户 {{ rounds | times }}在智能体交付后反映有问题，最后一次说的是{{ quote | quote }}。'
corrections.objection: '用户的答复看来是在表示反对：{{ quote | quote }}。'
corrections.repeated_objection: '用户不得不纠正智能体 {{ rounds | times }}，最后一次说的是{{ quote | quote }}。'

corrections.round: >-
  {% if change_steps %}智能体作了改动（{{ change_steps | steps }}）
  {%- if check %}，随后 {{ check | code }} {{ "通过" if passed else "失败" }}（{{ check_step | step }}）
  {%- elif tells_checks and ran_step %}，之后运行过命令（{{ ran_step | step }}），但其中没有已知的测试、构建或静态检查
  {%- elif tells_checks %}，之后的调用中没有已知的测试、构建或静态检查{% endif %}。{% endif %}
  {%- if claim %}{{ "它" if change_steps else "智能体" }}回复{{ claim | quote }}（{{ reply_step | step }}）。{% endif -%}
  {%- if not last_call %}用户{{ "回答" if claim else "说" }}
  {%- elif refused %}用户拒绝了 {{ last_call | code }}（{{ call_step | step }}），并说
  {%- else %}在 {{ last_call | code }}（{{ call_step | step }}）之后，用户说{% endif -%}
  {{ quote | quote }}（{{ step | step }}）。

corrections.fix.refuted: >-
  让智能体按用户看到的情形复现问题，证明问题已消失后再汇报修复。
  {%- if unchecked %}最后一次改动之后必须运行检查。{% endif %}
corrections.fix.objection: '把用户反复强调的要求写进常驻指令。'
corrections.tell: '用户已经 {{ rounds | times }}反映有问题。先按用户看到的情形复现，再作其他改动。'
