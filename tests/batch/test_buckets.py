"""Logs in buckets. Every endpoint is on loopback, and no client searches for credentials."""

import bz2
import gzip
import itertools
import json
import lzma
import socket
from datetime import timedelta
from importlib.resources import files

import boto3
import pytest
import zstandard
from bucket_servers import KEY, S3, GoogleStorage, serving
from moto.s3.models import s3_backends

import agentlens as api
from agentlens.batch import download, workers
from agentlens.ingest.sources import buckets

NUMBERS = itertools.count()
CITED = "SELECT DISTINCT session_id, source_path FROM steps"


class Bucket:
    def __init__(self, server, client):
        self.server, self._client, self.name = server, client, f"logs-{next(NUMBERS)}"
        self.url = f"s3://{self.name}"
        client.create_bucket(Bucket=self.name)

    def put(self, key, content):
        body = content if isinstance(content, bytes) else content.jsonl().encode()
        self._client.put_object(Bucket=self.name, Key=key, Body=body)

    def delete(self, key):
        self._client.delete_object(Bucket=self.name, Key=key)

    def age(self, key):
        """So that an object which is written again at once has a later time."""
        stored = next(iter(s3_backends.values()))["aws"].get_object(self.name, key)
        stored.last_modified -= timedelta(minutes=1)

    def downloads(self):
        found, self.server.downloads = sorted(self.server.downloads), []
        return found


@pytest.fixture(scope="module")
def s3():
    with serving(server := S3()) as endpoint:
        keys = {"aws_access_key_id": KEY, "aws_secret_access_key": "dummy"}
        yield server, endpoint, boto3.client("s3", "us-east-1", endpoint_url=endpoint, **keys)


@pytest.fixture
def bucket(s3, monkeypatch):
    server, endpoint, client = s3
    settings = {"ENDPOINT_URL": endpoint, "REGION": "us-east-1", "ACCESS_KEY_ID": KEY, "SECRET_ACCESS_KEY": "dummy"}
    for name, value in settings.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    server.reset()
    return Bucket(server, client)


@pytest.fixture
def google(monkeypatch):
    with serving(server := GoogleStorage()) as endpoint:
        monkeypatch.setenv("STORAGE_EMULATOR_HOST", endpoint)
        yield server


@pytest.fixture
def closed_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


def cited(agentlens, root):
    return {row["session_id"]: row["source_path"].removeprefix(f"{root}/") for row in agentlens.query(CITED)}


def test_a_prefix_is_read_like_a_folder_and_cited_by_url(agentlens, bucket, log):
    bucket.put("prod/day=1/a b+c%20?.jsonl", log("a").stuck())
    bucket.put("prod/日志.jsonl", log("b").healthy())
    bucket.put("prod/empty-folder/", b"")
    bucket.put("prod/notes.txt", b"Nothing to see.")
    bucket.put("prod/node_modules/c.jsonl", log("c").healthy())
    bucket.put("production/d.jsonl", log("d").healthy())
    told = json.loads(agentlens("scan", f"{bucket.url}/prod", "--format", "json").stdout)
    assert (told["files_read"], told["files_skipped"], len(told["new_incidents"])) == (2, 1, 1)
    assert cited(agentlens, bucket.url) == {"a": "prod/day=1/a b+c%20?.jsonl", "b": "prod/日志.jsonl"}
    assert f"{bucket.url}/prod/day=1/a b+c%20?.jsonl" in agentlens("explain", "a").stdout


@pytest.mark.parametrize(
    ("path", "sessions"),
    [
        ("", "abcde"),
        ("/", "abcde"),
        ("/03/", "ab"),
        ("/03/a.jsonl", "a"),
        ("/0*", "abc"),
        ("/*.jsonl", "d"),
        ("/*/?.jsonl", "ace"),
        ("/**/[bd].jsonl", "bd"),
        ("/0[34]/**/*.jsonl", "abc"),
        ("/[04]", "e"),
    ],
)
def test_what_a_url_names(agentlens, bucket, log, path, sessions):
    for key in ("03/a", "03/late/b", "04/c", "d", "[04]/e"):
        bucket.put(f"{key}.jsonl", log(key[-1]).healthy())
    assert "".join(sorted(row["path"][-7] for row in agentlens.rows("formats", bucket.url + path))) == sessions


def test_a_glob_does_not_list_the_folders_that_it_cannot_match(agentlens, bucket, log):
    for key in ("prod/2025-12/a", "prod/2026-01/b"):
        bucket.put(key, log(key[-1]).healthy())
    agentlens("scan", f"{bucket.url}/prod/2026-*/")
    assert bucket.server.listed == ["prod/2026-*/", "prod/", "prod/2026-01/"]


def test_only_new_and_changed_objects_are_downloaded(agentlens, bucket, log):
    growing = log("grows").user("Hello")
    for key, content in {"grows": growing, "edited": log("old").healthy(), "same": log("same").stuck()}.items():
        bucket.put(key, content)
    bucket.put("picture", bytes(range(256)))
    bucket.age("edited")
    agentlens("scan", bucket.url)
    assert bucket.downloads() == ["edited", "grows", "picture", "same"]
    assert "Nothing new" in agentlens("scan", bucket.url).stdout
    assert bucket.downloads() == []

    bucket.put("grows", growing.say("Hello to you."))
    bucket.put("edited", log("new").healthy())
    bucket.put("added", log("added").user("Hello"))
    told = json.loads(agentlens("scan", bucket.url, "--format", "json").stdout)
    assert bucket.downloads() == ["added", "edited", "grows"]
    assert (told["records"], told["files_unchanged"]) == (1 + 4 + 1, 1)
    assert agentlens.query("SELECT step FROM steps WHERE session_id = 'grows'") == [{"step": 1}, {"step": 2}]


def test_a_copy_is_downloaded_once_and_takes_over_when_the_original_goes(agentlens, bucket, log):
    content = log().stuck().jsonl().encode()
    bucket.put("live/a.jsonl", content)
    agentlens("scan", f"{bucket.url}/live")
    bucket.put("archive/a.gz", gzip.compress(content))
    bucket.put("archive/start", b"".join(content.splitlines(keepends=True)[:3]))
    for path in ("/archive", "/archive", "/live", ""):
        agentlens("scan", bucket.url + path)
    assert bucket.downloads() == ["archive/a.gz", "archive/start", "live/a.jsonl"]
    assert cited(agentlens, bucket.url) == {"s1": "live/a.jsonl"}
    bucket.delete("live/a.jsonl")
    agentlens("scan", bucket.url)
    assert cited(agentlens, bucket.url) == {"s1": "archive/a.gz"}
    assert agentlens.query("SELECT count(*) AS steps FROM steps") == [{"steps": 17}]


def test_objects_read_in_rounds_by_workers_equal_the_same_files(logs, bucket, log, monkeypatch):
    packers = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstandard.compress}
    contents = {f"a.{name}": pack(log(name).stuck().jsonl().encode()) for name, pack in packers.items()}
    contents["wide.gz"] = log("wide").healthy().jsonl().encode("utf-16")
    contents["table"] = (files("agentlens.sample_logs") / "back_office.parquet").read_bytes()
    contents["copy"] = log("gz").stuck().jsonl().encode()
    for name, content in contents.items():
        bucket.put(name, content)
        logs.write(name, content)
    logs.scan()
    monkeypatch.setattr(download, "ROUND_BYTES", 1000)
    monkeypatch.setattr(buckets, "READ_BYTES", 4096)
    monkeypatch.setattr(workers, "SMALLEST_SHARED_BYTES", 0)
    result = api.scan(bucket.url, db=logs.root / "bucket.duckdb", jobs=2)
    assert result.rejected == 0
    logs.assert_equals(logs.root / "bucket.duckdb")


def test_an_object_replaced_between_two_portions_is_downloaded_again(agentlens, bucket, log, monkeypatch):
    def replace_once():
        if len(bucket.server.downloads) == 2:
            bucket.put("a", log("second").stuck())

    bucket.put("a", log("first").stuck())
    bucket.server.on_download = replace_once
    monkeypatch.setattr(buckets, "READ_BYTES", 1000)
    agentlens("scan", bucket.url)
    assert cited(agentlens, bucket.url) == {"second": "a"}


def test_an_object_that_cannot_be_had_costs_only_itself_and_is_tried_again(agentlens, bucket, log):
    for key in "ab":
        bucket.put(key, log(key).healthy())
    bucket.server.forbidden = {"b"}
    assert (
        f"{bucket.url}/b:1: The object cannot be downloaded. AWS Error ACCESS_DENIED"
        in agentlens("scan", bucket.url, status=3).stderr
    )
    assert cited(agentlens, bucket.url) == {"a": "a"}
    bucket.server.forbidden = set()
    agentlens("scan", bucket.url)
    assert (cited(agentlens, bucket.url), agentlens.query("FROM rejects")) == ({"a": "a", "b": "b"}, [])


@pytest.mark.parametrize(
    ("url", "env", "status", "said"),
    [
        ("s3://absent/prod", {}, 2, "s3://absent/prod: there is no bucket named absent at $AWS_ENDPOINT_URL."),
        ("s3://absent", {}, 2, "there is no bucket named absent"),
        ("s3://{}/pro", {}, 2, "/pro: the bucket has no such object or folder. Check the path, or end it with *"),
        ("s3://{}/prod/*.gz", {}, 2, "no such object or folder"),
        ("s3://anonymous@{}/prod", {}, 4, "credentials are missing, wrong or not enough"),
        ("s3://{}/prod/", {"AWS_ACCESS_KEY_ID": "wrong"}, 4, "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"),
        ("s3://id:s3cret/more@{}/prod", {}, 2, "takes no credentials"),
        ("s3:///prod", {}, 2, "does not name one bucket"),
        ("az://{}/prod", {}, 2, "az:// URLs cannot be read, only s3:// and gs://"),
    ],
)
def test_errors_give_place_cause_and_remedy(agentlens, bucket, log, url, env, status, said):
    bucket.put("prod/a", log().healthy())
    error = agentlens("scan", url.format(bucket.name), env=env, status=status).stderr
    assert said in error
    assert "s3cret" not in error


def test_a_server_that_cannot_be_reached_is_never_taken_for_an_empty_one(agentlens, bucket, log, closed_port):
    bucket.put("a", log().healthy())
    agentlens("scan", bucket.url)
    for command in (["scan", bucket.url], ["verify", "--sources"]):
        error = agentlens(*command, env={"AWS_ENDPOINT_URL_S3": closed_port}, status=4).stderr
        assert "the server cannot be reached" in error
        assert "Check the network and $AWS_ENDPOINT_URL_S3" in error


def test_verify_checks_the_objects(agentlens, bucket, log):
    for key in "abc":
        bucket.put(key, log(key).healthy())
    agentlens("scan", bucket.url)
    bucket.put("b", log("x").healthy())
    bucket.delete("c")
    told = agentlens("verify", "--sources", status=1).stdout
    assert f"bytes of {bucket.url}/b are no longer those that were read" in told
    assert f"gone or cannot be opened: {bucket.url}/c" in told
    assert "1 of 3" in told


def test_the_other_commands_that_take_a_log(agentlens, bucket, log):
    bucket.put("a.jsonl", log().stuck())
    bucket.put("orders.csv", b"session_id,order,status\ns1,A-17,lost\n")
    assert f"{bucket.url}/a.jsonl" in agentlens("explain", f"{bucket.url}/a.jsonl").stdout
    assert "A URL cannot be watched" in agentlens("watch", bucket.url, status=2).stderr
    assert "Skipped" not in agentlens("scan", bucket.url, "--truth", f"{bucket.url}/orders.csv").stdout
    assert agentlens.query("SELECT DISTINCT source_path FROM truth") == [{"source_path": f"{bucket.url}/orders.csv"}]
    assert f"{bucket.url}/a.jsonl" in agentlens("erase", "--session", "s1", "--dry-run").stdout


def test_google_storage_is_listed_read_once_and_cited(agentlens, google, log):
    google.objects["prod/03/a.jsonl.gz"] = gzip.compress(log("a").stuck().jsonl().encode())
    google.objects["test/b.jsonl"] = log("b").healthy().jsonl().encode()
    agentlens("scan", "gs://anonymous@logs/prod")
    google.objects["prod/04/c.jsonl"] = log("c").healthy().jsonl().encode()
    agentlens("scan", "gs://anonymous@logs/p*/0?/*.jsonl*", "gs://anonymous@logs/prod/04/c.jsonl")
    assert cited(agentlens, "gs://logs") == {"a": "prod/03/a.jsonl.gz", "c": "prod/04/c.jsonl"}
    assert (google.downloads, google.authorizations) == (["prod/03/a.jsonl.gz", "prod/04/c.jsonl"], {None})


def test_errors_of_google_storage(agentlens, google, closed_port, monkeypatch):
    assert "no bucket named absent" in agentlens("scan", "gs://anonymous@absent/prod", status=2).stderr
    assert "no such object or folder" in agentlens("scan", "gs://anonymous@logs/prod", status=2).stderr
    monkeypatch.setattr(buckets, "RETRY_SECONDS", 1)
    error = agentlens("scan", "gs://anonymous@logs", env={"STORAGE_EMULATOR_HOST": closed_port}, status=4).stderr
    assert "gs://logs/: the server cannot be reached" in error
