"""Notes which lines run in the files that /reports/traced lists. Importing it starts the tracing.

For the Nth file, /reports/trace.N gets a byte at the offset of each line, at once: a process may be killed at any time.
It imports next to nothing, since tests may look at what has been imported.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any

    Tracer = Callable[[FrameType, str, Any], Any]

# Debuggers, coverage.py and profilers have the lower ones.
TOOL_ID = 4

with open("/reports/traced", "rb") as _list:
    _wanted = {"/workspace/" + os.fsdecode(name): str(index) for index, name in enumerate(_list.read().split(b"\n"))}

# Inside a tuple, these are safe from tests that fake the file system.
_system = os.open, os.pwrite, os.close, os.readlink
_WRITE, _LOOK = os.O_WRONLY | os.O_CREAT, os.O_PATH
_settrace, _gettrace = sys.settrace, sys.gettrace


def _mark(name: str, offset: int = 0) -> None:
    # A descriptor that was kept open could be closed by a test, and then stand for another file.
    open_file, write, close, _ = _system
    try:
        descriptor = open_file("/reports/trace." + name, _WRITE, 0o644)
        write(descriptor, b"\1", offset)
        close(descriptor)
    except OSError:
        pass


def _index_of(filename: str) -> str | None:
    open_file, _, close, read_link = _system
    try:
        descriptor = open_file(filename, _LOOK)
        try:
            return _wanted.get(read_link(f"/proc/self/fd/{descriptor}"))
        finally:
            close(descriptor)
    except (OSError, ValueError):
        return _wanted.get(filename)


def _monitor(monitoring: Any) -> None:
    """Each line is reported once, and then runs at full speed."""
    indexes: dict[str, str | None] = {}

    def on_start(code: CodeType, _offset: int) -> object:
        if code.co_filename not in indexes:
            indexes[code.co_filename] = _index_of(code.co_filename)
        if indexes[code.co_filename]:
            monitoring.set_local_events(TOOL_ID, code, monitoring.events.LINE)
        return monitoring.DISABLE

    def on_line(code: CodeType, line: int) -> object:
        _mark(str(indexes[code.co_filename]), line)
        return monitoring.DISABLE

    monitoring.use_tool_id(TOOL_ID, "draftproof")
    monitoring.register_callback(TOOL_ID, monitoring.events.PY_START, on_start)
    monitoring.register_callback(TOOL_ID, monitoring.events.LINE, on_line)
    monitoring.set_events(TOOL_ID, monitoring.events.PY_START)


def _line_tracer(index: str) -> Tracer:
    seen = {0, None}

    def on_event(frame: FrameType, event: str, _argument: object) -> Tracer:
        if frame.f_lineno not in seen and event == "line":
            seen.add(frame.f_lineno)
            _mark(index, frame.f_lineno)
        return on_event

    return on_event


_tracers: dict[str, Tracer | None] = {}


def _on_call(frame: FrameType, _event: str, _argument: object) -> Tracer | None:
    try:
        return _tracers[frame.f_code.co_filename]
    except KeyError:
        index = _index_of(frame.f_code.co_filename)
        return _tracers.setdefault(frame.f_code.co_filename, _line_tracer(index) if index else None)


def resume() -> None:
    """Is called between tests. Another tracer may have taken this one's place, and a RecursionError turns it off."""
    _mark("tests")
    if not _monitoring and _gettrace() is not _on_call:
        _mark("lost")
        if _gettrace() is None:
            _settrace(_on_call)


def follow_children() -> None:
    """Has the virtual environment start the tracing, for a child that gets another PYTHONPATH. The file lasts for this run."""
    site = "{}/lib/python{}.{}/site-packages".format(sys.prefix, *sys.version_info)
    start = f"import sys; sys.path.append({os.path.dirname(__file__)!r}); import draftproof_trace; sys.path.pop()\n"
    try:
        with open(site + "/draftproof-trace.pth", "x") as paths:
            paths.write(start)
    except OSError:
        pass


_monitoring = getattr(sys, "monitoring", None)
if _monitoring:
    _monitor(_monitoring)
else:
    import threading

    threading.settrace(_on_call)
    _settrace(_on_call)
