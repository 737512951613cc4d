catalogue.summary: >-
  The agent used {{ name | code }}{% if uses > 1 %} {{ uses | times }}{% endif %}, which the catalogue lists as retired
  {%- if silent %}, and no error said so{% endif %}.
catalogue.used: '{{ steps | Steps }} used {{ name | code }}{% if since %}, retired since {{ since }}{% endif %}.'
catalogue.answered: '{{ step | Step }} {{ "failed without naming it:" if failed else "gave no sign of failure:" }} {{ quote | quote }}.'
catalogue.tell: >-
  {{ name | code }} is retired, so do not rely on what it returns.
  {% if replacement %}Use {{ replacement | code }}.{% else %}Look up what is available first.{% endif %}
catalogue.undated: '{{ name | code }} has been retired since {{ since }}, but the log gives no time for {{ steps | steps }}.'
catalogue.uncaptured: 'The arguments of {{ calls | count("call") }} were not captured, so the catalogue could not be checked against them.'
