catalogue.summary: >-
  智能体使用了 {{ name | code }}{% if uses > 1 %}（共 {{ uses | times }}）{% endif %}，而它在接口目录中已标为停用
  {%- if silent %}，且没有任何报错提示{% endif %}。
catalogue.used: '{{ steps | steps }}使用了 {{ name | code }}{% if since %}，它已于 {{ since }} 停用{% endif %}。'
catalogue.answered: '{{ step | step }}{{ "失败了，但报错没有提到它" if failed else "没有任何失败迹象" }}：{{ quote | quote }}。'
catalogue.tell: >-
  {{ name | code }} 已停用，不要依赖它返回的结果。
  {%- if replacement %}请改用 {{ replacement | code }}。{% else %}请先查清有哪些可用。{% endif %}
catalogue.undated: '{{ name | code }} 已于 {{ since }} 停用，但日志没有记录{{ steps | steps }}的时间。'
catalogue.uncaptured: '有 {{ calls | count("次调用") }}未记录参数，无法与接口目录比对。'
