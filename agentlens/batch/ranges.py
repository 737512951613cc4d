"""Cut the rest of a large file into stretches that workers read side by side."""

from collections.abc import Iterator

from msgspec.structs import replace

from agentlens.batch.read_worker import ReadTask
from agentlens.ingest.sources.content import Content, Digester
from agentlens.ingest.sources.json_records import Bookmark

RANGE_BYTES = 6 << 20


def split(task: ReadTask) -> Iterator[ReadTask]:
    """Cuts before lines that open an object. Whoever takes the results checks that each ends where the next begins."""
    try:
        with task.file.path.open("rb") as file:
            content = Content(file)
            digester = Digester(content)
            offset, line = task.start.offset, task.start.line
            same = digester.digest_at(offset) == task.start_digest
            for chunk in content.chunks(offset, RANGE_BYTES) if same else ():
                if cut := chunk.rfind(b"\n{") + 1:
                    end = Bookmark(offset + cut, line + chunk.count(b"\n", 0, cut))
                    digest = digester.digest_at(end.offset)
                    yield replace(task, until=end.offset, until_digest=digest)
                    task = replace(task, start=end, start_digest=digest)
                    line = end.line
                line += chunk.count(b"\n", cut)
                offset += len(chunk)
    except OSError:
        pass  # The last stretch meets the same trouble, and reports it.
    yield task
