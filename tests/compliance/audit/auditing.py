"""Run an audit and read what it wrote."""

import csv
import html
import re

MARCH = ("--since", "2026-03-01", "--until", "2026-03-31")


class Audit:
    def __init__(self, agentlens, *args, name="audit", status=0):
        self.done = agentlens("audit", name, *args, status=status)
        self.folder = agentlens.folder / name
        self.html = (self.folder / "report.html").read_text(encoding="utf-8")
        self.text = " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", self.html)).split())

    def rows(self, annex, *columns):
        with (self.folder / f"{annex}.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return [tuple(row[column] for column in columns) for row in rows] if columns else rows

    def rate(self, measure, name="", period="current"):
        """A share as "1/2", another figure as "value of cases", or the note that stands for it."""
        (row,) = (r for r in self.rows("rates") if (r["measure"], r["name"], r["period"]) == (measure, name, period))
        return row["note"] or (f"{row['count']}/{row['of']}" if row["count"] else f"{row['value']} of {row['of']}")


def scanned(agentlens, *logs, name="logs/day.jsonl", status=0):
    agentlens.write(name, *logs)
    agentlens("scan", "logs", status=status)
    return agentlens


def without(field, log):
    for message in log.messages:
        message.pop(field, None)
    return log
