import pytest

ORDERS = {"name": "/v1/orders", "replacement": "/v2/orders"}
REQUEST = {"method": "GET", "url": "https://shop.example/v1/orders/17"}


def stale(examined):
    return [finding for finding in examined.all_findings if finding.kind == "stale_api"]


def test_a_silent_retired_endpoint_is_traced_to_the_prompt(examine, log):
    session = log().add("system", "Orders are at /v1/orders.").user("Find my order.").call("http", REQUEST, "[]")
    assert stale(examine(session)) == []
    examined = examine(session, catalogue=[ORDERS])
    [found] = stale(examined)
    assert (found.pattern, found.subject, found.replacement) == ("catalogued", "/v1/orders", "/v2/orders")
    assert (found.cause.step, found.cause.component) == (1, "prompt")
    assert "no error said so" in examined.text and "Replace `/v1/orders` with `/v2/orders`" in examined.text


def test_a_name_that_the_environment_refused_is_reported_once(examine, log):
    session = log().user("Find my order.").call("http", REQUEST, "410 Gone: this endpoint is retired", times=3)
    assert [found.pattern for found in stale(examine(session, catalogue=[ORDERS]))] == ["retired"]


@pytest.mark.parametrize(("retired", "findings"), [("2026-03-01", 1), ("2026-03-02", 0)])
def test_the_date_is_compared_with_the_step(examine, log, retired, findings):
    session = log(start="2026-03-01T10:00:00").user("Find my order.").call("http", REQUEST, "[]")
    catalogue = [ORDERS | {"retired": retired}]
    assert len(stale(examine(session, catalogue=catalogue))) == findings
    for message in session.messages:
        del message["timestamp"]
    undated = examine(session, catalogue=catalogue)
    assert stale(undated) == [] and "gives no time for step 2" in undated.text


@pytest.mark.parametrize(
    ("entry", "tool", "arguments", "used"),
    [
        ({"name": "find_v1"}, "mcp__shop__find_v1", {}, True),
        ({"name": "page_no"}, "list_orders", {"paging": {"page_no": 2}}, True),
        ({"name": "page_no", "kind": "tool"}, "list_orders", {"page_no": 2}, False),
        ({"name": "page_no", "tools": ["list_users"]}, "list_orders", {"page_no": 2}, False),
        ({"name": "embed-1"}, "embed", {"model": "embed-1"}, True),
        ({"name": "embed-1"}, "bash", {"command": "python run.py --model embed-1.5"}, False),
        ({"name": "--legacy"}, "bash", {"command": "deploy --legacy"}, True),
        ({"name": "old_sum"}, "write_file", {"path": "a.py", "content": "old_sum(1)"}, True),
        ({"name": "old_sum"}, "edit", {"path": "a.py", "old_string": "old_sum(1)", "new_string": "sum(1)"}, False),
        ({"name": "old_sum"}, "bash", {"command": "grep -r old_sum ."}, False),
        ({"name": "old_sum"}, "search_docs", {"query": "old_sum"}, False),
        ({"name": "old_sum"}, "send_email", {"body": "Stop using old_sum please"}, False),
        (ORDERS, "bash", {"command": "curl https://shop.example/v1/orders"}, True),
        (ORDERS, "bash", {"command": "sed -i 's,/v1/orders,/v2/orders,' a.py"}, False),
        (ORDERS, "http", {"url": "https://shop.example/v1/orders-archive"}, False),
    ],
)
def test_a_use_is_told_from_a_mention(examine, log, entry, tool, arguments, used):
    assert bool(stale(examine(log().user("Go on.").call(tool, arguments, "ok"), catalogue=[entry]))) == used
