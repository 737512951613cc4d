"""All people and secrets here are made up. Secrets are put together from parts, so that scanners leave them alone."""

import json
import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentlens.redaction.fields import Fields
from agentlens.settings.redaction import Redaction
from agentlens.store.field_search import revealed_in

FAKE = "Fake0Fake1Fake2Fake3Fake4"
PEM = "-----BEGIN RSA PRIV" + f"ATE KEY-----\n{FAKE * 2}\n{FAKE}\nAb==\n-----END RSA PRIV" + "ATE KEY-----"
HIDDEN = [
    ("key {}.", "sk-" + "proj-" + FAKE, "KEY"),
    ("use {} here", "ghp" + "_" + FAKE, "KEY"),
    ("id={}", "AKIA" + "FAKE" * 4, "KEY"),
    ("saved\n{}\ndone", PEM, "KEY"),
    ("export OPENAI_API_KEY={}", FAKE, "KEY"),
    ("API key: {}", FAKE, "KEY"),
    ("got {}", ".".join(["eyJ" + FAKE] * 3), "TOKEN"),
    ("Authorization: Bearer {}", FAKE, "TOKEN"),
    ("GET /v1?access_token={}&page=2", FAKE, "TOKEN"),
    ("postgres://app:{}@db.internal/shop", "not-real-9", "PASSWORD"),
    ("PGPASSWORD={} psql", "swordfish", "PASSWORD"),
    ("db:\n  password: {}\n", "swordfish", "PASSWORD"),
    ("{{'password': '{}'}}", "two words", "PASSWORD"),
    ("My password is {}, please log in.", "N0t!real", "PASSWORD"),
    ("my password is {}.", "swordfish", "PASSWORD"),
    ("mysql -u root -p{} shop", "notreal9", "PASSWORD"),
    ("我的密码是{}，请登录", "notreal9", "PASSWORD"),
    ("first\n{}\nlast", "nora.quill+x@example.com", "EMAIL"),
    ("邮箱是{}。", "nora@example.cn", "EMAIL"),
    ("ring {} today", "(415) 555-0123", "PHONE"),
    ("ring {}.", "+44 20 7946 0958", "PHONE"),
    ("请打{}谢谢", "13800138000", "PHONE"),
    ("my phone number is {}", "415 555 0123", "PHONE"),
    ("pay with {}.", "4111 1111 " + "1111 1111", "CARD"),
    ("pay with {}.", "37828224" + "6310005", "CARD"),
    ("it is {}", "123-45-" + "6789", "ID"),
    ("号码{}。", "11010519" + "491231002X", "ID"),
    ("NI {}", "AB 12 34 56 C", "ID"),
    ("to {} today", "GB82 WEST 1234 5698 7654 32", "IBAN"),
    ("收货地址：{}，谢谢", "虚构市示例路88号", "ADDRESS"),
    ("First name: {}\n", "Nora", "NAME"),
    ("/data/{}.jsonl", "owner@example.com", "EMAIL"),
    ("see {}.pdf", "kim@example.de", "EMAIL"),
    ("{}(work)", "kim@example.com", "EMAIL"),
    ("to {}.", "josé@müller.example", "EMAIL"),
    ("to {}.", "o'brien@example.com.au", "EMAIL"),
    ("<db><password>{}</password></db>", "notreal9", "PASSWORD"),
    ('[{{"name": "DB_PASSWORD", "value": "{}"}}]', "notreal9", "PASSWORD"),
    ('{{"value":"{}","name":"X-Api-Key"}}', FAKE, "KEY"),
    ("- name: DB_PASSWORD\n  value: {}\n- name: MODE\n  value: fast", "notreal9", "PASSWORD"),
    ("https://files.example/a?sv=2020&sig={}&sp=r", FAKE + "%3D", "TOKEN"),
    ("ring {}.", "415 555 0123", "PHONE"),
    ("id,first_name\n1,{}", "Nora", "NAME"),
    ('name;note;email\r\n"{}";"a;b";\r\nThat is all', "Nora", "NAME"),
    ("| Item | Last name |\n|---|---|\n| Lamp | {} |", "Quill", "NAME"),
    ("order: {}", "41111111" + "11111111", "CARD"),
    ("pay with {}.", "4111.1111." + "1111.1111", "CARD"),
    ("CVV {}, thanks", "737", "PASSWORD"),
    ("the security code on the back is {}.", "7373", "PASSWORD"),
    ('{{"card_cvv": "{}"}}', "737", "PASSWORD"),
    ("安全码是{}。", "737", "PASSWORD"),
    ("my sort code is {}.", "20-45-77", "ACCOUNT"),
    ("account number: {}", "43218765", "ACCOUNT"),
    ('{{"routingNumber": "{}"}}', "021000021", "ACCOUNT"),
    ('{{"dob": "{}", "date": "2024-05-20"}}', "1990-04-05", "BIRTH"),
    ("- **Date of Birth:** {}\n", "April 5, 1990", "BIRTH"),
    ("I was born on {}.", "5th of April 1990", "BIRTH"),
    ("id,birth_date\n1,{}", "05/04/1990", "BIRTH"),
    ("出生日期：{}。", "1990年4月5日", "BIRTH"),
    ('{{"city": "Austin", "zip": "{}"}}', "78750", "POSTCODE"),
    ("<PostalCode>{}</PostalCode>", "K1A 0B1", "POSTCODE"),
    ("my postcode is {}.", "SW1A 1AA", "POSTCODE"),
    ("邮编{}。", "100080", "POSTCODE"),
    ("Hi, my name is {} and I need help.", "Nora", "NAME"),
    ("my name is {}, can you help", "nora", "NAME"),
    ("你好，我叫{}，想改签。", "王小明", "NAME"),
    ("to {}.", "mary.o'neil@example.com", "EMAIL"),
    ("to {}.", "sean.mc’carthy@example.com", "EMAIL"),
    ("send(b'{}')", "kim@example.com", "EMAIL"),
]
KEPT = [
    "My name is misspelled. My name is not on the ticket, and her name is missing. 我叫外卖。",
    '{"dob": "YYYY-MM-DD", "zip": true, "use_zip": "deflate"} zip(a, b) gzip: 12345 zip 2024.zip on 24-05-20',
    '{"user": {"name": "PostalCode", "value": "x"}} {"name": "United States", "phone": "+1"} United States',
    "x@w.dot(y) x@w.to(device) sizes 128 256 512 1024, order 415 555 0123",
    "name,price\nLamp,12\nfirst_name, last_name\nleft, right\n<name>Lamp</name><password>${PASSWORD}</password>",
    '{"user": {"name": "Finance Team"}} The finance team. {"user": {"name": "root"}} The root cause.',
    "Order #W4082615 and order 4111111111111112, item 1801728040, 订单号13800138000",
    "2026-03-01T10:00:00+08:00 1772359200000 20260301100004 v1.22.333.4444 10.200.113.2456",
    "commit 9fceb02d0ae598e95dc970b74767f19372d61af8, 123e4567-e89b-12d3-a456-426614174000, base.py:180:12",
    "git@example.com:team/shop.git logo@2x.png react@18.2.0 sk-learn-style-estimators",
    "password = form['password']\nlogin(password=pw)\npassword: str\ntoken = self.next_token\nAPI_KEY=${API_KEY}",
    "The password is incorrect. My password is wrong. Password: must be long. A Bearer token is needed.",
    '{"name": "Desk Lamp", "price": 12.5, "max_tokens": 4096, "token": "NEWLINE", "Smartphone": "1801728040"}',
    '{"address": "0x7f3a9c21", "ip_address": "10.0.0.1", "user": {"orders": [{"name": "Desk Lamp"}]}}',
]


def redact(text, *others, secret=b"one", **rules):
    return Redaction(**rules).redactor(secret).within([text, *others]).text(text)


def kinds(text):
    return re.sub(r"\[([A-Z]+)-[0-9a-f]{6}\]", r"<\1>", text)


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize(("frame", "value", "kind"), HIDDEN)
def test_only_the_value_is_hidden_however_deep_in_json(frame, value, kind, depth):
    text, expected = frame.format(value), frame.format(f"<{kind}>")
    for _ in range(depth):
        text, expected = json.dumps({"body": text}), json.dumps({"body": expected})
    redacted = redact(text)
    assert kinds(redacted) == expected
    assert redact(redacted) == redacted


@pytest.mark.parametrize("text", KEPT)
def test_what_only_looks_sensitive_is_kept(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sort code 20-45-77, account 43218765.", "sort code <ACCOUNT>, account <ACCOUNT>."),
        ("pay 20-45-77 43218765", "pay <ACCOUNT> <ACCOUNT>"),
        ("account 43218765, sort code 204577", "account <ACCOUNT>, sort code <ACCOUNT>"),
        ("My name is Nora van Quill. Nora again.", "My name is <NAME> <NAME> <NAME>. <NAME> again."),
        ('{"dob": "1990-04-05"} So April 5th, 1990?', '{"dob": "<BIRTH>"} So <BIRTH>?'),
        ('{"zip": "78750"} Austin 78750, not 787501', '{"zip": "<POSTCODE>"} Austin <POSTCODE>, not 787501'),
    ],
)
def test_values_that_come_together_are_all_hidden(text, expected):
    assert kinds(redact(text)) == expected


def test_only_what_singles_someone_out_is_hidden_beyond_its_session():
    redactor = Redaction().redactor(b"one")
    redactor.learn(
        [
            '{"first_name": "Denver", "age": 40, "last_name": "O\'Quill", "phone": "5550123456", "dob": "1990-04-05"}',
            '[{"first_name": "Nora", "last_name": "Li"}, {"first_name": "Will", "last_name": "Call"}]',
            '{"address": "United States", "street": "12 Gribble Lane", "last_name": "王", "first_name": "小明"}',
        ]
    )
    kept = "Denver, United States, 1990-04-05, Nora, Denver Li, we will call, Gribble Lane, 小明"
    assert redactor.text(kept) == kept
    assert kinds(
        redactor.text("Denver O'Quill; Li, Nora; nora_li_7; NoraLi; Will Call; 5550123456; 12 Gribble Lane; 王小明")
    ) == ("<NAME> O'<NAME>; <NAME>, <NAME>; <NAME>_<NAME>_7; <NAME><NAME>; <NAME> <NAME>; <PHONE>; <ADDRESS>; <NAME>")
    assert kinds(redactor.within(["I am Nora Li."]).text("Hello Nora")) == "Hello <NAME>"


def test_a_revealed_person_is_hidden_wherever_they_recur():
    profile = json.dumps({"first_name": "Mia", "last_name": "Li", "address1": "975 Sunset Drive"})
    text = "MIA LI, mia_li_3668, MiaLi7, miali, C:\\Users\\mia, at 975 sunset drive. Miami, MIA, <li>, x9mia3k"
    assert kinds(redact(text, profile)) == (
        "<NAME> <NAME>, <NAME>_<NAME>_3668, <NAME><NAME>7, <NAME><NAME>, C:\\Users\\<NAME>, at <ADDRESS>. "
        "Miami, MIA, <li>, x9mia3k"
    )


def test_a_name_that_is_a_word_is_hidden_only_as_a_name():
    profile = '{"passengers": [{"name": "Nora Quill"}, {"name": "Will Brown"}]}'
    text = "Will it be brown? Ask Mr Brown, or will_brown_1."
    assert kinds(redact(text, profile)) == "Will it be brown? Ask Mr <NAME>, or <NAME>_<NAME>_1."


def test_the_ordinary_words_of_an_organisation_are_kept():
    profile = '{"customer": {"name": "Acme Quality Support Services"}, "last_name": "Root"}'
    text = "Acme wants quality support. Ask Mr Root for the root cause."
    assert kinds(redact(text, profile)) == "<NAME> wants quality support. Ask Mr <NAME> for the root cause."


@pytest.mark.parametrize("depth", [0, 1])
@pytest.mark.parametrize(
    "text",
    [
        "id,first_name\n1,Nora",
        "name\temail\nNora\t",
        "| First name |\n|---|\n| Nora |",
        "<firstName>Nora</firstName>",
        "Hi,\nmy name is Nora.",
        '{"user": {"name": "Nora"}}',
        "id: 7\nfirst_name: Nora\n",
        '{"name": "first_name", "value": "Nora"}',
        '{"value": "Nora", "key": "first_name"}',
    ],
)
def test_the_search_of_a_store_finds_a_name_in_any_layout(text, depth):
    text = json.dumps({"body": text}) if depth else text
    assert ("NAME", "Nora") in revealed_in([(text,)], Fields())


def test_a_chinese_name_is_put_together_from_its_fields():
    assert kinds(redact("张三说要一张票", json.dumps({"last_name": "张", "first_name": "三"}))) == "<NAME>说要一张票"


def test_placeholders_follow_the_value_and_the_key():
    one, same, other = redact("a@example.com A@Example.com b@example.com").split()
    assert one == same != other
    assert redact("a@example.com", secret=b"two") != one


def test_a_number_in_json_becomes_a_string():
    inner = json.dumps({"phone": 4155550123, "cards": [1]})
    redacted = json.loads(redact(json.dumps({"pin": 1234, "body": inner})))
    assert kinds(redacted["pin"]) == "<PASSWORD>"
    assert kinds(json.loads(redacted["body"])["phone"]) == "<PHONE>"


def test_what_is_left_of_a_clipped_value_gets_its_placeholder():
    key = "sk-" + FAKE
    redactor = Redaction().redactor(b"one").within([f"{key} of nora.quill@example.com"])
    assert redactor.excerpt(f"bad key {key[:9]}…") == f"bad key {redactor.text(key)}…"
    assert kinds(redactor.excerpt(f"…{key[-7:]} sent to nora.qu…")) == "…<KEY> sent to <EMAIL>…"
    assert kinds(redactor.excerpt("quill")) == "<EMAIL>"


_PIECES = st.sampled_from([*(value for _, value, _ in HIDDEN), '"', "\\", "\n", " ", "password=", ":", "é", "'"])
_KEYS = st.sampled_from(["password", "phone", "name", "email", "first_name", "address", "body"])
_VALUES = st.recursive(
    st.lists(_PIECES).map("".join) | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.booleans(),
    lambda inner: st.lists(inner) | st.dictionaries(_KEYS, inner) | inner.map(json.dumps),
    max_leaves=8,
)


@given(st.dictionaries(_KEYS, _VALUES), st.booleans(), st.sampled_from([[], ["nora.*"], [r"\d\d", "ru"]]))
def test_json_stays_json(value, ascii_only, patterns):
    json.loads(redact(json.dumps(value, ensure_ascii=ascii_only), patterns=patterns))


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "1",
        "1 ",
        "a.",
        "a@",
        "\\",
        "{",
        "pin='",
        "sk-",
        "eyJ",
        "curl ",
        "密码",
        "://a:",
        "<ab>",
        "a,b\n",
        "{value=",
    ],
)
def test_long_text_takes_no_long_time(unit):
    start = time.process_time()
    redact(unit * (200_000 // len(unit)))
    assert time.process_time() - start < 5
