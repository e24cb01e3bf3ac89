"""Holds what the server says to the published schema."""
import json
from pathlib import Path

from jsonschema import Draft202012Validator

SCHEMA = json.loads((Path(__file__).parents[3] / "protocol/schema.json").read_text())
VALIDATORS = {name.removeprefix("message."): Draft202012Validator({**definition, "$defs": SCHEMA["$defs"]})
              for name, definition in SCHEMA["$defs"].items() if name.startswith("message.")}


def check_message(message):
    VALIDATORS[message["type"]].validate(message)
    if message["type"] == "state":  # what the schema can't say
        assert (message["turn"] is None) != (message["result"] is None), message
        assert [len(row) for row in message["board"]] == [message["size"]] * message["size"], message
