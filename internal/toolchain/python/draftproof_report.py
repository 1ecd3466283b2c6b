"""What the pytest and unittest reporters share: which tests to run, and the report, a JSON object a line."""

from __future__ import annotations

import json
import os
import sys
import zlib
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import doctest

    ID = tuple[str, str]

Test = TypeVar("Test")

MAX_OUTPUT = 4096
WHOLE_FILE = "(whole file)"
WORKSPACE = "/workspace"

# The file of each suite, relative to the workspace.
files: dict[str, str] = {}

# Both are taken before any test can change the environment or fake the file system.
_selection = json.loads(os.environ.pop("DRAFTPROOF_TESTS", "{}"))
_report = os.open("/reports/python.jsonl", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
_encode, _write = json.JSONEncoder().encode, os.write
_tracer = sys.modules.get("draftproof_trace")


def write(event: str, test: ID = ("", ""), output: str = "") -> None:
    if _tracer and event in ("start", "end"):
        _tracer.resume()
    if len(output) > 2 * MAX_OUTPUT:
        output = output[:MAX_OUTPUT] + output[-MAX_OUTPUT:]
    line = {"event": event, "suite": test[0], "name": test[1], "file": files.get(test[0], ""), "output": output}
    _write(_report, (_encode(line) + "\n").encode())


def wants_suite(suite: str) -> bool:
    return "only" not in _selection or suite in _selection["only"]


def select(tests: list[tuple[ID, Test]]) -> list[Test]:
    """Keeps the tests that were asked for. An empty name stands for a whole suite."""
    if "after" in _selection:
        ids, last = [key for key, _ in tests], tuple(_selection["after"])
        tests = tests[ids.index(last) + 1 :] if last in ids else tests
    if "only" in _selection:
        only = {(suite, name) for suite, names in _selection["only"].items() for name in names}
        tests = [(key, test) for key, test in tests if key in only or (key[0], "") in only]
    return [test for _, test in tests]


def examples_mark(test: doctest.DocTest) -> str:
    """A doctest lives in the source, where its old form cannot be run. So other examples make it another test."""
    examples = repr([(example.source, example.want, sorted(example.options.items())) for example in test.examples])
    return f" (examples {zlib.crc32(examples.encode()):08x})"
