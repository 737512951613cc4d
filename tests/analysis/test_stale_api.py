import pytest

GONE = '{"status": 410, "body": "/v1/orders was retired. Use /v2/orders."}'
OLD = ("http", {"method": "GET", "url": "https://shop.test/v1/orders/7"})


@pytest.mark.parametrize(
    ("tool", "arguments", "error", "subject", "replacement"),
    [
        (*OLD, GONE, "/v1/orders", "/v2/orders"),
        ("http", {"url": "https://shop.test/v1/carts"}, "HTTP 410 Gone", "/v1/carts", None),
        ("scan_page", {}, "Error: unknown tool 'scan_page'. Did you mean 'read_page'?", "scan_page", "read_page"),
        ("get_quote", {}, "get_quote has been renamed to fetch_quote.", "get_quote", "fetch_quote"),
        ("bash", {"command": "ship --fast"}, "error: unrecognized arguments: --fast", "--fast", None),
        ("bash", {"command": "python -c 'import imp'"}, "ModuleNotFoundError: No module named 'imp'", "imp", None),
        (
            "python",
            {"code": "df.append(row)"},
            "AttributeError: 'DataFrame' object has no attribute 'append'",
            "DataFrame.append",
            None,
        ),
        ("sql", {"query": "select 1 from users_v1"}, "Error: no such table: users_v1", "users_v1", None),
        (
            "sql",
            {"query": "select t.cost from t"},
            "1054 (42S22): Unknown column 't.cost' in 'field list'",
            "t.cost",
            None,
        ),
        ("chat", {"model": "oak-1"}, "Error: model `oak-1` was retired. Its successor is `oak-2`.", "oak-1", "oak-2"),
        ("chat", {"model_id": "oak-1"}, "Error: model oak-1 not found", "oak-1", None),
        ("query_v1", {}, "错误：接口 query_v1 已下线，请改用 query_v2", "query_v1", "query_v2"),
    ],
)
def test_a_name_used_again_after_it_was_refused(examine, log, tool, arguments, error, subject, replacement):
    (incident,) = examine(log().user("Go on.").call(tool, arguments, error, times=3)).incidents
    lead = incident.findings[0]
    assert (incident.kind, lead.subject, lead.replacement) == ("stale_api", subject, replacement)


def test_the_prompt_that_still_names_it_is_the_cause(examine, log):
    session = log().add("system", "Orders are at /v1/orders.").user("Refund order 7.").call(*OLD, GONE, times=6)
    seen = examine(session)
    (incident,) = seen.incidents
    assert [finding.kind for finding in incident.findings] == ["stale_api", "loop"]
    assert (incident.severity, incident.cause.step, incident.cause.component) == ("high", 1, "prompt")
    assert "five more times" in seen.text


def test_the_replacement_is_found_in_a_later_call_that_worked(examine, log):
    session = (
        log().user("Scale it.").call("bash", {"command": "ctl up --pool-name a"}, "unknown flag: --pool-name", times=2)
    )
    (finding,) = examine(session.call("bash", {"command": "ctl up --pool a"}, "scaled")).findings
    # With no instructions in the log, it does not show where the old name came from.
    assert (finding.replacement, finding.cause) == ("--pool", None)


@pytest.mark.parametrize(("tools", "component"), [([], None), (["read_file"], "model")])
def test_the_model_is_blamed_for_a_tool_only_where_the_log_lists_the_tools(examine, log, tools, component):
    offered = [{"type": "function", "function": {"name": name}} for name in tools]
    session = log().add("system", "You run the office.", tools=offered).user("Tell Accounts.")
    (incident,) = examine(session.call("send_note", {}, "Error: unknown tool 'send_note'", times=3)).incidents
    assert incident.cause.component == component


def test_a_suspect_before_the_incident_says_why_it_is_one(examine, log):
    session = log().user("Refund order 7.").call("read_file", {"path": "notes.txt"}, "Orders: /v1/orders")
    suspect = examine(session.call(*OLD, GONE, times=3)).analysis.suspects[0]
    assert (suspect.step, suspect.reason.key) == (3, "stale.seen_in")


def test_one_error_fixed_at_once_is_low(examine, log):
    session = log().call(*OLD, GONE).call("http", {"url": "https://shop.test/v2/orders/7"}, '{"status": 200}')
    assert [finding.severity for finding in examine(session).all_findings] == ["low"]


@pytest.mark.parametrize(
    ("tool", "arguments", "result"),
    [
        ("get_member", {"id": "M-1187"}, "Error: member M-1187 does not exist"),
        ("book", {"pay": [{"payment_id": "voucher_75"}]}, "Error: payment method voucher_75 not found"),
        ("book", {"paymentMethodId": "card_19"}, "Error: payment method card_19 not found"),
        ("get_post", {"id": "P-22"}, "Error: post P-22 was removed by its author"),
        ("bash", {"command": "python -c 'utcnow()'"}, "DeprecationWarning: utcnow is deprecated\n2026"),
        ("search_docs", {"q": "old_api"}, "old_api was removed in 3.0. Use new_api."),
        ("bash", {"command": "python -c 'x.get(1)'"}, "AttributeError: 'NoneType' object has no attribute 'get'"),
    ],
)
def test_what_is_no_gap(examine, log, tool, arguments, result):
    findings = examine(log().call(tool, arguments, result, times=2)).all_findings
    assert [finding for finding in findings if finding.kind == "stale_api"] == []


def test_a_package_that_only_needed_installing(examine, log):
    run = ("bash", {"command": "python -c 'import six'"})
    session = log().call(*run, "ModuleNotFoundError: No module named 'six'", times=2)
    assert examine(session.call("bash", {"command": "pip install six"}, "ok").call(*run, "")).all_findings == []


def test_a_redirection_in_any_wording_is_known_by_the_switch_that_works(examine, log):
    session = log().call("query_bill", {"id": "U5"}, "query_bill is what we used to call bill_detail.", times=2)
    (finding,) = examine(session.call("bill_detail", {"id": "U5"}, "80 due")).findings
    assert (finding.subject, finding.replacement) == ("query_bill", "bill_detail")


def test_an_error_code_with_no_name_is_about_the_argument_that_it_mentions(examine, log):
    session = log().call("chat_api", {"method": "files.upload"}, '{"ok": false, "error": "method_deprecated"}', times=2)
    assert examine(session).findings[0].subject == "files.upload"


def test_a_call_s_description_is_never_a_replacement(examine, log):
    session = log().call("bash", {"command": "npx tsc a.ts", "description": "x"}, "ok")
    session.call("bash", {"command": "node -r left-pad a.js"}, "Error: Cannot find module 'left-pad'", times=2)
    session.call("bash", {"command": "node -r a.js", "description": "after"}, "ok")
    assert examine(session).findings[0].replacement is None
