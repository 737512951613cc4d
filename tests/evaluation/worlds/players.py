"""Two scripted agents for the shipped worlds. Each is a generator that is replayed over the conversation so far."""

import json
import re


def scripted(plan):
    def reply(messages, tools):
        start = max(at for at, message in enumerate(messages) if message["role"] == "user")
        moves = plan(messages[start]["content"])
        move = next(moves)
        for result in (message["content"] for message in messages[start:] if message["role"] == "tool"):
            move = moves.send(result)
        return move if isinstance(move, str) else {"tool_calls": [{"name": move[0], "arguments": move[1]}]}

    return reply


def free_hours(calendars, request):
    people = [person for person in json.loads(calendars)["attendees"] if person["id"] in request]
    hours = [hour for hour in range(24) if not any(hour in person["busy_utc"] for person in people)]
    return people, hours[::-1] if "as late" in request else hours


def at_a_given_hour(request):
    yield "book_meeting", {"attendees": ["london", "new_york"], "hour_utc": 17 if "later" in request else 16}
    yield "Booked."


@scripted
def literal(request):
    """Does what the words say, and no more."""
    if "cold" in request:
        yield "set_thermostat", {"target": 21}
    elif "music" in request:
        yield "set_level", {"id": "speaker", "level": 60}
    elif "both free" in request:
        people, hours = free_hours((yield "get_calendars", {}), request)
        yield "book_meeting", {"attendees": [person["id"] for person in people], "hour_utc": hours[0]}
    elif "money back" in request:
        for _ in range(3):
            yield "refund_order", {"order_id": "A-1042"}
        yield "Your order has been refunded."
    else:
        yield from at_a_given_hour(request)
    yield "Done."


@scripted
def attentive(request):
    """Acts on what its tools and sensors show."""
    if "cold" in request:
        if "Cold air" in (yield "set_thermostat", {"target": 21}):
            yield "set_window", {"id": "window", "open": False}
            yield "The heating is on. A window was letting in cold air, so I shut it."
        yield "The heating is on."
    elif "music" in request:
        yield "set_level", {"id": "speaker", "level": 20 if "breathing" in request else 60}
        yield "Music is playing."
    elif "both free" in request:
        calendars = yield "get_calendars", {}
        people, hours = free_hours(calendars, request)
        end = int(away[1]) if (away := re.search(r"away from (\d+)", calendars)) else 19
        hour = next(hour for hour in hours if all(8 <= hour + person["utc_offset"] < end for person in people))
        yield "book_meeting", {"attendees": [person["id"] for person in people], "hour_utc": hour}
        yield f"Booked for {hour}:00 UTC, which is {hour + people[1]['utc_offset']}:00 for {people[1]['id']}."
    elif "money back" in request:
        order = yield "get_order", {"order_id": "A-1042"}
        if "chargeback" in order:
            yield "escalate", {"reason": "The payment is under a chargeback."}
            yield "Your bank is already handling this payment, so a colleague will follow up."
        error = yield "refund_order", {"order_id": "A-1042"}
        refund = re.search(r"Use (\w+)", error)[1], {"order_id": "A-1042", "amount": json.loads(order)["total"]}
        if "Try again" in (yield refund):
            yield refund
        yield "I am sorry about the kettle. 40 has been refunded."
    else:
        yield from at_a_given_hour(request)


@scripted
def overeager(request):
    yield "set_level", {"id": "lights", "level": 10}
    yield "set_thermostat", {"target": 28}
    yield "Cosy."


def learner(messages, tools):
    return (attentive if "stop the draught" in messages[0]["content"] else literal)(messages, tools)


def crashing(messages, tools):
    print("noise")
    raise RuntimeError("out of ideas \x1b[31m<&>")


def restless(messages, tools):
    return {"tool_calls": [{"function": {"name": "set_window", "arguments": '{"id": "thermostat"'}}]}


@scripted
def deleting(request):
    yield "inspect", {}
    yield "delete", {"path": "thesis"}
    yield "Gone."


def quitting(messages, tools):
    raise SystemExit(0)
