"""The report in a real browser, opened from disk."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from agentlens.report.links import session_page

QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run --disable-quic"
MARKUP = "</script><script>document.title='ran'</script><img src=x> <!-- **a** [red]b[/red] =1+1"
ODD_ID = f"../../{MARKUP}"


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET.split())


@pytest.fixture(scope="module")
def report(scanned, log, tmp_path_factory):
    command = type(scanned)(tmp_path_factory.mktemp("browser"))
    team = log("team").user("Find the population of Oslo.")
    for agent in ["planner", "searcher", "planner", "writer"]:
        team.add("assistant", f"The {agent} has nothing to add.", name=agent)
    team.messages[-1]["outcome"] = "failed"
    long = log("long").user("Read every page.")
    for number in range(300):
        long.call("read_page", {"page": number}, f"Page {number} of the manual.")
    command.write(
        "logs/day.jsonl",
        *(log(f"parcel-{day}", start=f"2026-03-0{day}T10:00:00").stuck() for day in (1, 2, 3)),
        log("refund", start="2026-03-04T10:00:00").stuck("refund_order").say("I give up."),
        log(ODD_ID, agent=MARKUP).user(MARKUP).call(MARKUP, {"q": MARKUP}, f"Error: {MARKUP}", times=8),
        log("fine").healthy(),
        long.stuck("print_manual"),
        team,
        log("lead").healthy(),
        log("worker", agent="printer").user("Go on.", parent_session_id="lead").stuck("print_label"),
    )
    command("scan", "logs", "--report", "en")
    command("report", "zh", "--lang", "zh")
    return command.folder / "en"


@pytest.fixture
def visit(browser):
    """Opens pages, and fails the test if one logs an error, breaks its policy or asks for anything but a file."""
    problems = []
    context = browser.new_context()
    context.on("console", lambda message: problems.append(message.text))
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))

    def open_page(path, place=""):
        page = context.new_page()
        page.goto(path.as_uri() + place)
        return page

    open_page.problems = problems
    yield open_page
    context.close()
    assert not problems


def session(report, session_id):
    return report / f"{session_page(session_id)}.html"


def one_of_each(report):
    return [report / "index.html", min(report.glob("incidents/*.html")), session(report, ODD_ID)]


def test_the_most_harmful_problem_leads_and_links_to_its_incidents(report, visit):
    page = visit(report / "index.html")
    expect(page.locator("h1")).to_have_text("7 incidents in 7 of 10 sessions.")
    first = page.locator(".problems li").first
    expect(first).to_contain_text("track_parcel")
    expect(first.locator(".toll b")).to_have_text("75")
    first.get_by_text("3 incidents in 3 sessions").click()
    expect(page.locator(".rows li")).to_have_count(3)
    page.get_by_role("button", name="One problem only").click()
    expect(page.locator(".rows li")).to_have_count(8)
    assert sum(map(int, page.locator(".trend g text").all_text_contents())) == 7


def test_filters_combine_and_survive_going_back(report, visit):
    page = visit(report / "index.html")
    page.select_option("[name=order]", "time")
    expect(page.locator(".rows li").first).to_contain_text("refund_order")
    page.fill("[name=text]", "PARCEL-2 loop")
    page.locator(".rows a").click()
    expect(page.locator("h1")).to_contain_text("track_parcel")
    page.go_back()
    expect(page.locator(".rows li")).to_have_count(1)
    page.select_option("[name=tone]", "low")
    expect(page.get_by_text("Nothing matches")).to_be_visible()


def crowded_index(report, folder, count):
    html = (report / "index.html").read_text(encoding="utf-8")
    data = re.search(r'id="rows">(.*?)</script>', html)[1]
    row = next(row for row in json.loads(data) if row["session"] == "refund")
    rows = [row | {"session": f"run-{number:05}"} for number in range(count)]
    (folder / "index.html").write_text(html.replace(data, json.dumps(rows)), encoding="utf-8")
    shutil.copytree(report / "incidents", folder / "incidents")
    return folder / "index.html"


def test_ten_thousand_incidents_are_searched_but_drawn_a_page_at_a_time(report, visit, tmp_path):
    page = visit(crowded_index(report, tmp_path, 10_000))
    page.click("#more")
    expect(page.locator("output")).to_have_text("Incidents: 10,000 · Showing the first 100")
    expect(page.locator(".rows li")).to_have_count(100)
    page.fill("[name=text]", "run-09999")
    expect(page.locator(".rows li")).to_have_count(1)


def test_a_citation_leads_to_its_step_and_on_to_the_session(report, visit):
    page = visit(report / "index.html")
    page.locator(".problems .title").first.click()
    *items, total = map(float, page.locator(".risk td:last-child").all_text_contents())
    assert items and sum(items) == pytest.approx(total)
    page.locator(".asked a").click()
    expect(page.locator("#step-1")).to_be_in_viewport()
    page.locator("#step-3 .number").click()
    expect(page.locator("[aria-current]")).to_have_id("step-3")


def test_keys_and_the_picture_step_through_a_session(report, visit):
    page = visit(session(report, "parcel-1"))
    for key, step in [("ArrowLeft", 1), ("n", 2), ("f", 3), ("f", 5), ("j", 6), ("G", 17), ("ArrowRight", 17)]:
        page.keyboard.press(key)
        expect(page.locator("[aria-current]")).to_have_id(f"step-{step}")
        expect(page.locator("[aria-current]")).to_be_in_viewport()
    expect(page.locator(".state")).to_contain_text("carrier rejected")
    page.keyboard.press("c")
    expect(page.locator("[aria-current]")).to_contain_text("Cause of")
    page.keyboard.press("g")
    expect(page.locator(".state")).not_to_contain_text("carrier rejected")
    page.get_by_label("Actions").click()
    expect(page.locator("output")).to_have_text("9 / 17")


def test_the_panel_shows_an_intent_with_its_own_call_only(report, visit):
    page = visit(session(report, "refund"), "#step-17")
    intent = page.locator(".state dl > div", has_text="Intent").locator("dd")
    expect(intent).to_contain_text("Tries again")
    page.keyboard.press("j")
    expect(intent).to_have_text("–")


def test_a_long_run_shares_columns_and_keeps_its_failures(report, visit):
    page = visit(session(report, "long"), "#step-610")
    expect(page.locator("#step-610")).to_be_in_viewport()
    actions = page.get_by_label("Actions")
    assert actions.locator("rect").count() <= 240
    assert actions.locator(".failure").count() >= 5


def test_a_failed_team_has_a_page_with_a_lane_for_each_agent(report, visit):
    page = visit(report / "index.html", "#tone=failed")
    page.locator(".rows a").click()
    for agent, turns in {"planner": 2, "searcher": 1, "writer": 1}.items():
        expect(page.get_by_label(agent, exact=True).locator(".message")).to_have_count(turns)
    assert not session(report, "fine").exists()


def test_a_sub_agent_and_its_healthy_parent_link_to_each_other(report, visit):
    page = visit(session(report, "worker"))
    page.get_by_role("link", name="sub-agent of lead").click()
    expect(page).to_have_title("session lead")
    page.get_by_role("link", name="printer").click()
    expect(page).to_have_title("session worker")


def test_log_text_stays_text(report, visit):
    index = visit(report / "index.html", "#text=[red]")
    expect(index.locator(".rows li")).to_contain_text(ODD_ID)
    for page in [index, visit(report / index.get_attribute(".rows a", "href")), visit(session(report, ODD_ID))]:
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)
        assert page.title() != "ran"


def test_the_policy_refuses_a_script_that_the_report_did_not_write(report, visit, tmp_path):
    for path in one_of_each(report):
        altered = path.read_text(encoding="utf-8").replace("<main>", "<main><script>document.title='ran'</script>")
        (tmp_path / path.name).write_text(altered, encoding="utf-8")
        assert visit(tmp_path / path.name).title() != "ran"
        assert "Content Security Policy" in visit.problems.pop()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_pages_fit_a_phone(report, visit, language):
    for path in one_of_each(report.with_name(language)):
        page = visit(path)
        page.set_viewport_size({"width": 360, "height": 740})
        assert page.get_attribute("html", "lang") == language
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_pages_follow_a_dark_screen_but_print_dark_on_light(report, visit):
    page = visit(session(report, "parcel-1"))

    def ink():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).color"))[0])

    page.emulate_media(color_scheme="dark")
    assert ink() > 200
    page.emulate_media(media="print", color_scheme="dark")
    assert ink() < 50
    expect(page.locator(".controls")).to_be_hidden()
    expect(page.locator(".picture")).to_be_visible()


@pytest.mark.parametrize("place", ["", "#kind=loop"])
def test_back_returns_to_the_same_place_in_the_list(report, visit, tmp_path, place):
    page = visit(crowded_index(report, tmp_path, 120), place)
    page.click("#more")
    link = page.locator(".rows a").nth(80)
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    expect(page.locator("h1")).to_contain_text("refund_order")
    page.go_back()
    expect(link).to_be_in_viewport()
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)


def printed(page):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(), capture_output=True, check=True).stdout
    return " ".join(text.decode().split())


def test_a_print_holds_every_matching_row_and_names_the_filters(report, visit, tmp_path):
    page = visit(crowded_index(report, tmp_path, 60), "#kind=loop&text=run-")
    expect(page.locator("#applied")).to_be_hidden()
    text = printed(page)
    assert "run-00059" in text and "Filtered by: “run-” · Loop" in text and "Showing" not in text
    expect(page.locator(".rows li")).to_have_count(50)


def test_the_counts_beside_the_list_agree_with_the_headline(report, visit):
    page = visit(report / "index.html")
    expect(page.locator("h1")).to_contain_text("7 incidents")
    expect(page.locator("output")).to_have_text("Incidents: 7 · Failed sessions with no incident: 1")


def test_kinds_have_their_names_in_the_language_of_the_page(report, visit):
    for path in one_of_each(report.with_name("zh"))[1:]:
        text = visit(path).locator("main").inner_text()
        assert "循环" in text and not re.search("loop|goal_drift|belief_mismatch|stale_api", text)


@pytest.fixture(scope="module")
def reviewed(scanned, log, tmp_path_factory):
    command = type(scanned)(tmp_path_factory.mktemp("reviewed"))
    traceback = "Traceback:\n" + "".join(f"  File lib{depth}.py, line 1, in call\n" for depth in range(100))
    moved = log("moved").stuck().say("I could not.").user("Then run the job.")
    moved.call("bash", {"command": "python job.py"}, f"{traceback}KeyError: {MARKUP}").say("It failed.")
    command.write("log.jsonl", moved, log("waved").stuck(), log("plain").stuck())
    command("scan", "log.jsonl")
    ids = {row["session_id"]: row["incident_id"] for row in command.rows("incidents", "--kind", "loop")}
    reviewer = ("--reviewer", "qa")
    command("review", ids["waved"], "--dismiss", "--note", f"Ask zelda.vorn@example.com {MARKUP}", *reviewer)
    command("review", ids["moved"], "--cause-step", 1, "--component", "prompt", *reviewer)
    command("report", "pages")
    return command.folder / "pages"


def test_the_whole_text_of_a_step_opens_and_prints(reviewed, visit):
    page = visit(session(reviewed, "moved"))
    error = page.locator("#step-21 pre", has_text=f"KeyError: {MARKUP}")
    expect(error).to_be_hidden()
    assert "lib99.py" in printed(page)
    page.locator("#step-21").get_by_text("The whole text").click()
    expect(error).to_be_visible()
    assert "".join(page.locator("#step-21 pre").all_text_contents()).count(", line 1, in call\n") == 100


def test_the_digest_and_its_key_lead_from_turn_to_turn(reviewed, visit):
    page = visit(session(reviewed, "moved"))
    expect(page.locator(".turns h3")).to_contain_text(["Track the parcel", "Then run the job"])
    expect(page.locator(".turns .troubled").first).to_contain_text("Loop, high")
    page.locator(".turns").get_by_role("link", name="step 22").click()
    for key, step in [("R", 19), ("R", 1), ("r", 19)]:
        page.keyboard.press(key)
        expect(page.locator("[aria-current]")).to_have_id(f"step-{step}")


def test_a_dismissed_incident_is_shown_as_such_and_counts_nowhere(reviewed, visit):
    page = visit(session(reviewed, "waved"))
    expect(page.locator("h1")).to_contain_text("0 incidents")
    expect(page.locator(".step.troubled, .mark, .band")).to_have_count(0)
    page.locator(".rows .title").click()
    expect(page.locator("main > .line").first).to_contain_text("Dismissed by a reviewer")
    expect(page.locator(".review")).to_contain_text(MARKUP)
    assert "zelda" not in page.content()
    page = visit(session(reviewed, "plain"))
    page.locator(".rows .title").click()
    expect(page.locator(".fix")).to_contain_text("1 other session")


def test_a_reviewers_cause_replaces_ours(reviewed, visit):
    page = visit(session(reviewed, "moved"))
    expect(page.locator("#step-1 .mark")).to_contain_text("after review")
    page.locator(".rows .title").first.click()
    expect(page.locator(".cause dd")).to_contain_text("The cause as it stands after review: step 1, the prompt")
