"""Holds the server to what the first release's clients can read."""
import json
from pathlib import Path

from jsonschema import Draft202012Validator

DEFINITIONS = json.loads((Path(__file__).parents[1] / "released/protocol-1.schema.json").read_text())["$defs"]
VALIDATORS = {name.removeprefix("message."): Draft202012Validator({**definition, "$defs": DEFINITIONS})
              for name, definition in DEFINITIONS.items() if name.startswith("message.")}


def check_released_form(message):
    """Those clients skip a type that they don't know."""
    if message["type"] in VALIDATORS:
        VALIDATORS[message["type"]].validate(message)
    if message["type"] == "state":  # what the schema can't say
        assert (message["turn"] is None) != (message["result"] is None), message
        assert [len(row) for row in message["board"]] == [message["size"]] * message["size"], message
