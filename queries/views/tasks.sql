CREATE OR REPLACE MACRO singular(word) AS regexp_replace(word, '([^su])s$', '\1');

-- The type of each session's task: the verb of the request, and what it acts on.
-- It goes by what was asked, since a session that fails often never calls the tool that would name its task.
CREATE OR REPLACE VIEW tasks AS
WITH lexicon(verb, is_vague, phrases) AS (VALUES
    ('add', false, 'add,adding,implement,implementing,添加,新增,实现'),
    ('book', false, 'book,reserve,schedule,预订,预约'),
    ('buy', false, 'buy,to purchase,to order,购买'),
    ('cancel', false, 'cancel,cancelling,canceling,unsubscribe,取消'),
    ('change', false, 'change,changes,changing,modify,modifying,update,updating,adjust,edit,switch,replace,rename,move,'
        || 'reschedule,upgrade,upgrading,downgrade,set,修改,更改,更新,调整,改成,改为,改下'),
    ('compare', false, 'compare,比较,对比'),
    ('convert', false, 'convert,translate,migrate,combine,转换,翻译,迁移'),
    ('create', false, 'create,build,generate,set up,创建,新建,生成'),
    ('delete', false, 'delete,remove,removing,clean up,purge,删除,删掉,清理'),
    ('deploy', false, 'deploy,publish,roll out,install,restart,部署,发布,上线,安装,重启'),
    ('exchange', false, 'exchange,exchanging,exchanges,swap,换货'),
    ('export', false, 'export,import,download,upload,back up,导出,导入,下载,上传'),
    ('fix', false, 'fix,fixing,repair,solve,solving,resolve,debug,修复,解决'),
    ('pay', false, 'pay,支付,付款'),
    ('refactor', false, 'refactor,simplify,optimise,optimize,speed up,重构,优化'),
    ('refund', false, 'refund,reimburse,money back,compensation,charged twice,退款'),
    ('renew', false, 'renew,续费,续期'),
    ('return', false, 'return,returning,send back,退货,想退,要退,可以退'),
    ('review', false, 'review,audit,analyse,analyze,investigate,审核,审查,分析'),
    ('send', false, 'send,notify,forward this,reply,发送,通知'),
    ('summarise', false, 'summarise,summarize,总结'),
    ('track', false, 'track,where is my,物流'),
    ('write', false, 'write,draft,撰写,起草,写一'),
    ('run', true, 'run,execute,运行,执行'),
    ('find', true, 'find,search,look up,list,show,check,查询,查找,查一下,搜索'),
    ('answer', true, 'what,which,who,when,where,why,how,explain,tell me,多少,什么,怎么,哪,吗')
), phrases AS (
    -- Chinese has no spaces between its words.
    SELECT verb, is_vague, phrase, if(strlen(phrase) = length(phrase), ' ' || phrase || ' ', phrase) AS sought
    FROM (SELECT verb, is_vague, unnest(string_split(phrases, ',')) AS phrase FROM lexicon)
), requests AS (
    SELECT session_id, step, ' ' || regexp_replace(
        -- What the person forbids is not the task, and a return flight is not a return.
        regexp_replace(
            lower(left(text, 600)),
            '(\b(don.t|do not|never|without)\b|不要|别)[^.,;!?，。；！？]*|\breturn( (flight|trip|leg|date|value|type))', '\3', 'g'
        ), '[^\pL\pN]+', ' ', 'g'
    ) || ' ' AS words
    FROM steps WHERE kind = 'user' AND NOT copied
    QUALIFY row_number() OVER (PARTITION BY session_id ORDER BY step) <= 3
), asked AS (
    SELECT session_id, step, verb, string_split(words[strpos(words, sought) + length(sought):], ' ')[:6] AS following
    FROM requests JOIN phrases ON contains(words, sought)
    QUALIFY row_number() OVER (
        PARTITION BY session_id ORDER BY step, is_vague, strpos(words, sought), length(sought) DESC
    ) = 1
), things AS (
    -- Only what the tools are named for can be an object. Otherwise every product would make a type of its own.
    SELECT list(DISTINCT singular(word)) AS names
    FROM (
        SELECT unnest(regexp_extract_all(lower(regexp_replace(tool, '([a-z])([A-Z])', '\1 \2', 'g')), '[a-z]+')[2:]) AS word
        FROM (SELECT DISTINCT tool FROM stored_steps WHERE kind = 'tool_call')
    )
    WHERE length(word) > 3 AND NOT regexp_matches(word, '(ed|ing)$') AND word NOT IN (SELECT phrase FROM phrases) AND word NOT IN (
        'with', 'from', 'into', 'details', 'info', 'items', 'item', 'next', 'last'
    )
)
SELECT
    session_id,
    coalesce(verb || coalesce(' ' || list_filter(
        list_transform(following, lambda word: singular(word)), lambda word: list_contains(names, word)
    )[1], ''), 'other') AS task_type,
    coalesce(verb, 'other') AS verb,
    step AS request_step
FROM stored_sessions
LEFT JOIN asked USING (session_id)
CROSS JOIN things
WHERE parent_id IS NULL;
