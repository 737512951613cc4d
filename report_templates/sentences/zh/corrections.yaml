corrections.refuted: '智能体称{{ claim | quote }}，用户却回答{{ quote | quote }}。'
corrections.repeatedly_refuted: '用户 {{ rounds | times }}反映问题没有解决，最后一次说的是{{ quote | quote }}。'
corrections.objection: '用户纠正了智能体：{{ quote | quote }}。'
corrections.repeated_objection: '用户不得不纠正智能体 {{ rounds | times }}，最后一次说的是{{ quote | quote }}。'

corrections.round: >-
  {% if change_steps %}智能体作了改动（{{ change_steps | steps }}）
  {%- if check %}，随后 {{ check | code }} {{ "通过" if passed else "失败" }}（{{ check_step | step }}）
  {%- elif tells_checks and ran_step %}，之后运行过命令（{{ ran_step | step }}），但看不到任何测试、构建或静态检查的结果
  {%- elif tells_checks %}，之后看不到任何测试、构建或静态检查的结果{% endif %}。{% endif %}
  {%- if claim %}{{ "它" if change_steps else "智能体" }}回复{{ claim | quote }}（{{ reply_step | step }}）。{% endif -%}
  用户{{ "回答" if claim else "说" }}{{ quote | quote }}（{{ step | step }}）。

corrections.fix.refuted: >-
  让智能体按用户看到的情形复现问题，证明问题已消失后再汇报修复。
  {%- if unchecked %}最后一次改动之后必须运行检查。{% endif %}
corrections.fix.objection: '把用户反复强调的要求写进常驻指令。'
corrections.tell: '这个问题用户已经反映了 {{ rounds | times }}。先按用户看到的情形复现，再作其他改动。'
