# Word lists. Each is one string of words with spaces between them.

particles: 的 了 吗 呢 吧 啊 呀 是 在 和 与 把 被 给 我 你 您 他 她 它 们 这 那 请 就 都 也 还 再 先 很 个

function_words: >-
  about above across actually after again against all almost along already also although always among and another any
  anything are aren around because been before being below between both but can cannot could couldn did didn does doesn
  doing don done down during each either else enough even ever every everything few for from further had has hasn have
  haven having her here hers him his how however indeed instead into isn its itself just let lets like likely many may
  maybe might mine more most much must myself neither never nor not nothing now off okay once one only onto other our
  ours out over own per perhaps please quite rather really same several shall she should shouldn since some something
  still such sure than thank thanks that the their them then there therefore these they this those though three through
  thus too two under unless until upon very via was wasn well were what when where whether which while who whom whose why
  will with within without won would yes yet you your yours hello
  一下 可以 需要 现在 已经 然后 如果 因为 所以 但是 什么 怎么 么样 没有 好的 谢谢 麻烦 一个 看看 接下 下来

# Words of any task, which therefore say nothing of which task the agent is working on.
workaday_words: >-
  able accordingly achieve action add additional address adjust allow analyze appear apply approach appropriate argument
  ask assist assume attempt available avoid based bash begin behavior behaviour better bin block bug call careful case
  cat cause change check class clear code com command common complete confirm consider contain content context continue
  correct create current data def default define definition description detail determine different dir direct directory
  discussion due echo edit empty encounter end ensure entire error examine example execute exist expect explore fail
  failure false file final find first fix focus folder follow found full function get give given going good goto great
  grep handle head help http https identify implement implementation import include incorrect indent indentation
  indicate info information initial input inspect instance introduce investigate involve issue item keep know last line
  list locate location logic look main make match mention message method missing mistake modification modify move name
  narrow navigate necessary need new next none note null number object occur old open option org original output part
  pass path perform persist place point possible potential present previous print problem proceed process proper provide
  python python3 raise read reason refine regarding related relevant remove replace replacement repo repository
  reproduce reproduction request require rerun resolve responsible result retry return review right run running scroll
  script search second section see seem self set show similar simple snippet solution solve specific specify src start
  step str string structure submit success successful successfully suggest syntax tail take task tell term test text
  think time tmp tool true try txt type understand update use used user using usr valid value verify view want way work
  workspace write wrong www
  actual affect attribute candidate codebase efficient environment exact functionality important instruction large like
  manual minimal modules module overview particular probably project purpose quick recognize recommend replicate setup
  significant special tips typical unknown useful
  avg count desc distinct group join limit max min query select sql sum table
  查看 查询 检查 确认 问题 帮忙 处理 情况 了解 继续 开始 结果 信息

file_extensions: >-
  bat c cc cfg cjs conf cpp cs css csv dart doc docx env ex go gradle h hpp htm html ini ipynb java jpeg jpg js json
  jsonl jsx kt lock log lua md mjs parquet pdf php pl png pptx properties proto ps1 py pyi pyx r rb rs rst scala scss sh
  sql svelte svg swift tf toml ts tsv tsx txt vue xls xlsx xml yaml yml zip

status_keys: order_status payment_status phase state status status_text 状态 订单状态
