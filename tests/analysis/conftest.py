"""Analyse built logs in this process, through the real reader, assembly, mind and wording."""

import msgspec
import pytest

from agentlens.incidents.analysis import analyse
from agentlens.ingest.assemble import assemble
from agentlens.ingest.formats import RecordReader
from agentlens.report.wording import english
from agentlens.settings import Settings
from agentlens.types.events import Event, Record


class Examined:
    def __init__(self, analysis):
        self.analysis = analysis
        self.incidents = [incident for incident in analysis.incidents if incident.severity != "low"]
        self.all_findings = [finding for incident in analysis.incidents for finding in incident.findings]
        self.findings = [finding for finding in self.all_findings if finding.severity != "low"]
        self.patterns = [finding.pattern for finding in self.findings]
        self.timeline = "\n".join(english(row.statement) for row in analysis.mind)
        # Putting everything into words shows that each sentence has its template and parameters.
        stories = [analysis.story, *(incident.story for incident in analysis.incidents)]
        told = [analysis.summary, *(finding.summary for finding in self.all_findings)]
        told += [sentence for story in stories for section in story.values() for sentence in section]
        told += [item.reason for item in (*analysis.suspects, *analysis.skipped, *analysis.risk_items)]
        self.text = " ".join(map(english, told))

    def rows(self, facet, step=None):
        return [row for row in self.analysis.mind if row.facet == facet and step in (None, row.step)]


@pytest.fixture(scope="session")
def examine():
    def run(log, **settings):
        reader = RecordReader("key", "log.jsonl")
        read = [item for line, value in enumerate(log.messages, 1) for item in reader.read(Record(value, line))]
        events = [item for item in read if isinstance(item, Event)]
        for number, event in enumerate(events):
            event.event_id = number
        return Examined(analyse([assemble(events)], msgspec.convert(settings, Settings))[0])

    return run
