loop.repeated_failure: >-
  {% if among_others is defined and among_others %}智能体反复尝试 {{ call | code }}，至少有 {{ rounds | times }}
  {%- else %}智能体尝试了 {{ rounds | times }} {{ call | code }}，每次都{% endif %}以同样的方式失败：{{ quote | quote }}。
loop.same_error: >-
  {% if among_others is defined and among_others %}智能体换着方式反复尝试 {{ call | code }}，至少有 {{ rounds | times }}
  {%- else %}智能体换着方式尝试了 {{ rounds | times }} {{ call | code }}，每次都{% endif %}遇到同一个错误：{{ quote | quote }}。
loop.repeated_call: '智能体调用了 {{ rounds | times }} {{ call | code }}，第一次之后再没得到新信息。'
loop.reworded_call: '智能体换着说法，就同一个问题向 {{ call | code }} 问了 {{ rounds | times }}，答案都一样。'
loop.cycle: '智能体在 {{ calls | codes }} 之间循环了 {{ rounds | times }}。每次调用都成功，事情却毫无进展。'
loop.endless_poll: '智能体用 {{ call | code }} 轮询了 {{ rounds | times }}，始终没有等到变化。'
loop.repeated_write: '智能体把同一项改动 {{ call | code }} 做了 {{ rounds | times }}，毫无进展。'
loop.damaging_edit: '智能体对 {{ target | code }} 做了 {{ rounds | times }}同样的编辑，每次都再度改动了文件。'
loop.undone_edits: '智能体在{% if target %} {{ target | code }} 的{% endif %}两种改法之间来回反复，每种至少改了两次。'
loop.repeated_side_effect: '智能体用相同的参数执行了 {{ rounds | times }} {{ call | code }}，而且每次都生效了。'
loop.mutual_wait: '{{ agents | codes }} 都在等对方先动手，来回推了 {{ rounds | times }}。'
loop.repeated_exchange: '{{ agents | codes }} 把同样的对话重复了 {{ rounds | times }}，没有任何新内容。'
loop.repeated_narration: '智能体把{{ quote | quote }}之类的话说了 {{ rounds | times }}，却始终没有调用工具。'
loop.wrong_file: '智能体 {{ rounds | times }}声称在编辑 {{ meant | code }}，实际每次改的都是 {{ file | code }}。'

loop.happened.error: >-
  {{ call | code }}（{{ steps | steps }}{% if varied %}，{{ "只" if only else "" }}改了 {{ varied | codes }}{% endif %}）每次都报出与
  {{- result_step | step }}相同的错误：{{ quote | quote }}。
loop.happened.write: '{{ call | code }}（{{ steps | steps }}）每次的参数都相同，也都被接受{{ "，返回的结果也一样" if same else "" }}。'
loop.happened.undone: '{{ call | code }} 在一种改法（{{ steps | steps }}）和另一种改法（{{ other_steps | steps }}）之间交替。'
loop.happened.result: >-
  {{ call | code }}（{{ steps | steps }}{% if varied %}，{{ "只" if only else "" }}改了 {{ varied | codes }}{% endif %}）
  {%- if quote %}每次返回的都与{{ result_step | step }}相同：{{ quote | quote }}{% else %}没有任何输出{% endif %}。
loop.happened.talk: '{{ steps | steps }}都是{{ quote | quote }}之类的话，其间没有任何调用。'

cause.unheeded: '{{ first_step | step }}的调用在{{ result_step | step }}被拒绝，{{ step | step }}却又原样发了一遍。'
cause.repeated_side_effect: '{{ result_step | step }}已返回成功，{{ step | step }}仍重复调用，而工具也不拦截重复请求。'

loop.fix.transient: '给 {{ call | code }} 设置重试上限并逐次延长间隔，重试用尽后上报故障。'
loop.fix.refused: '{{ call | code }} 因同一原因被拒绝两次后，应叫停智能体，让它换个办法或求助。'
loop.fix.stuck_run: '运行两次都以同样方式失败时，让智能体先查清错误的根源，再修改或重跑。'
loop.fix.edit: '检查重复编辑在{% if target %} {{ target | code }} 中{% else %}改动处{% endif %}留下了什么，并让 {{ call | code }} 拒绝刚刚执行过的改动。'
loop.fix.undone_edits: '把已经试过的改法保留在智能体的上下文中；它一旦回到其中一种，就叫停。'
loop.fix.repeated_side_effect: '尽量撤销重复的操作，并给 {{ call | code }} 加上幂等键。'
loop.fix.endless_poll: '给 {{ call | code }} 的等待设定期限，并规定超时后怎么办。'
loop.fix.mutual_wait: '为这类任务指定唯一的负责方；任务被原样退回时应升级处理。'
loop.fix.repeated_exchange: '某一轮没有带来新信息时，让团队换个思路或停下来。'
loop.fix.idle: '在提示词中写明 {{ call | code }} 之后该做什么；结果连续两次不变时，中断该调用。'
loop.fix.repeated_narration: '连续两条消息都没有调用时，结束本轮或强制调用。同时确认它提到的工具确实已提供。'

loop.tell.transient: '{{ call | code }} 已失败 {{ rounds | times }}。不要再重试，请告诉用户服务暂不可用。'
loop.tell.refused: '{{ call | code }} 已因同一原因被拒绝 {{ rounds | times }}。请先解决这个问题，或者求助。'
loop.tell.stuck_run: '{{ call | code }} 已经以同样方式失败 {{ rounds | times }}。请先查明错误的根源，再做其他修改。'
loop.tell.edit: '这项改动你已经做过了。请先查看当前状态，撤销重复的部分再继续。'
loop.tell.undone_edits: '你在两种改法之间来回反复，两种都已试过。请到别处找原因。'
loop.tell.repeated_side_effect: '{{ call | code }} 第一次就已生效。不要再调用，并把重复执行的情况告诉用户。'
loop.tell.endless_poll: '已经查了 {{ rounds }} 次都没有变化。请确认任务确实已启动，然后告知用户。'
loop.tell.mutual_wait: '你们在互相等待。请先做自己能做的部分，或者转交人工。'
loop.tell.repeated_exchange: '同样的对话已重复 {{ rounds | times }}。请换个办法，或者报告你卡住了。'
loop.tell.idle: '你已经拿到 {{ call | code }} 的结果，请据此进行下一步。'
loop.tell.repeated_narration: '这句话你已经说了 {{ rounds | times }}。请现在就调用，或者说明卡在哪里。'

cleared.asked: '不是循环：{{ call | code }} 执行了 {{ rounds | times }}（{{ steps | steps }}），是应用户的要求（{{ request_step | step }}）。'
cleared.recovered: '不是循环：{{ call | code }} 失败 {{ rounds | times }}（{{ steps | steps }}）后重试成功（{{ success_step | step }}）。'
cleared.user_values: '不是循环：每次尝试 {{ call | code }}（{{ steps | steps }}）之前，用户都给出了新的值。'
cleared.batch: '不是循环：{{ call | code }} 的几次失败（{{ steps | steps }}）针对的是不同的记录。'
cleared.ended: '不是循环：{{ call | code }} 轮询了 {{ rounds | times }}（{{ steps | steps }}），最终等到了变化（{{ end_step | step }}）。'
cleared.work_between: '不是循环：{{ call | code }} 虽多次出现（{{ steps | steps }}），但其间有新的进展。'

loop.alternating_errors: '智能体在 {{ call | code }} 的两个错误之间来回反复：{{ quote | quote }}和{{ other_quote | quote }}。'
loop.nothing_new: '智能体用 {{ call | code }} 连续查询了 {{ rounds }} 次，得到的几乎都是已经看过的内容。'
loop.repeated_question: '智能体连续 {{ rounds | times }}向用户提出同一个问题：{{ quote | quote }}。'
loop.happened.nothing_new: '{{ call | code }}（{{ steps | steps }}）返回的行或值中，至少九成在此前几次查询中已经出现过。'
loop.repeated_reply: '智能体对连续 {{ rounds }} 条不同的消息给出了同一个回复：{{ quote | quote }}。'
loop.fix.repeated_reply: '同一个回复将要出现第三次时就转人工。'
loop.tell.repeated_reply: '这个回复你已经给了 {{ rounds | times }}。请回应用户后来说的话。'
loop.happened.question: '它在{{ steps | steps }}提问，每两次之间都有用户的消息。'
loop.happened.changes: '各次运行之间，它作过改动（{{ steps | steps }}）。'
loop.fix.alternating_errors: '把两个错误一并交给智能体；先前的错误再次出现时就叫停。'
loop.fix.nothing_new: '{{ call | code }} 返回的内容智能体已经看过时，应当提醒它，并限制连续查询的次数。'
loop.fix.repeated_question: '用户的回答不能用时，让智能体说明原因；同一个问题问过两次后，转交人工处理。'
loop.tell.alternating_errors: '你的尝试反复遇到这两个错误。请找出能同时解决两者的改法。'
loop.tell.nothing_new: '你最近 {{ rounds }} 次查询几乎没有带来新内容。请根据已有信息行动，或说明还缺什么。'
loop.tell.repeated_question: '这个问题你已经问了 {{ rounds | times }}。请使用已有的回答，或者说明它哪里不对。'
cause.compacted_between: '每次重复之前都压缩过上下文（{{ steps | steps }}）。'
cause.unavailable: '{{ call | code }} 收到的是服务中断或限流一类的错误（{{ result_step | step }}）。'
cause.went_back: '智能体在{{ undo_step | step }}换过另一种改法后，又在{{ step | step }}重复了{{ first_step | step }}的改动。'
