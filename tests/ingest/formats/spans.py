"""Spans of our own writing, and the containers that hold them."""

import json

TRACE = "ab" * 16
START = 1_780_000_000


def span(number, attributes, *, name="work", parent=None, trace=TRACE, at=None, lasts=0.5, **more):
    """A flat span, which starts `number` seconds into the trace unless `at` says otherwise."""
    start = START + (number if at is None else at)
    return {
        "trace_id": trace,
        "span_id": f"{number:016x}",
        "parent_span_id": f"{parent:016x}" if parent else None,
        "name": name,
        "start_time": int(start * 1000) * 10**6,
        "end_time": int((start + lasts) * 1000) * 10**6,
        "attributes": attributes,
        **more,
    }


def chat(number, sent=None, reply=None, tokens=None, session=None, **more):
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.request.model": "small",
        "gen_ai.conversation.id": session,
        "gen_ai.input.messages": sent and json.dumps(sent),
        "gen_ai.output.messages": reply and json.dumps([reply]),
        "gen_ai.usage.input_tokens": tokens,
    }
    return span(number, {key: value for key, value in attributes.items() if value}, **more)


def run(number, tool, arguments=None, output=None, call_id=None, **more):
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": tool,
        "gen_ai.tool.call.id": call_id,
        "gen_ai.tool.call.arguments": arguments,
        "gen_ai.tool.call.result": output,
    }
    return span(number, {key: value for key, value in attributes.items() if value}, **more)


def agent(number, attributes=None, **more):
    return span(number, {"gen_ai.operation.name": "invoke_agent", **(attributes or {})}, **more)


def typed(value):
    if isinstance(value, dict):
        return {"kvlistValue": {"values": pairs(value)}}
    if isinstance(value, list):
        return {"arrayValue": {"values": [typed(item) for item in value]}}
    return {"intValue": str(value)} if isinstance(value, int) else {"stringValue": value}


def pairs(attributes):
    return [{"key": key, "value": typed(value)} for key, value in attributes.items()]


def otlp(*spans, spell=str):
    written = [
        {
            "traceId": spell(one["trace_id"]),
            "spanId": spell(one["span_id"]),
            "parentSpanId": spell(one["parent_span_id"] or ""),
            "name": one["name"],
            "startTimeUnixNano": str(one["start_time"]),
            "endTimeUnixNano": str(one["end_time"]),
            "attributes": pairs(one["attributes"]),
            "status": one.get("status", {}),
        }
        for one in spans
    ]
    return {"resourceSpans": [{"scopeSpans": [{"spans": written}]}]}
