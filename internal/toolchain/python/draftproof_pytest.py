"""A pytest plugin that reports each test, and lets nothing but the tests decide the outcome."""

from __future__ import annotations

import os
import traceback
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

import draftproof_report as report

# Each is set only where pytest or a plugin has the option.
OVERRIDES: dict[str, object] = {
    "maxfail": 0,
    "continue_on_collection_errors": True,
    "color": "no",
    # Results of earlier runs.
    "lf": False,
    "stepwise": False,
    "testmon": False,
    "reruns": 0,
    # One process in one order, so that a run can go on after a crash.
    "numprocesses": 0,
    "dist": "no",
    "randomly_seed": 1,
    "random_order_seed": "1",
    "no_cov": True,
    **dict.fromkeys(["black", "flake8", "flakes", "isort", "mypy", "pycodestyle", "pydocstyle", "pylint"], False),
    **dict.fromkeys(["ruff", "ruff_format"], False),
    **dict.fromkeys(["update_snapshots", "snapshot_update", "force_regen", "regen_all"], False),
    "warn_unused_snapshots": True,
}


def override(options: object) -> None:
    vars(options).update({name: value for name, value in OVERRIDES.items() if hasattr(options, name)})


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None, Any, None]:
    override(early_config.known_args_namespace)
    outcome = yield
    error = outcome.excinfo[1] if outcome.excinfo else None
    # A module that is not installed is a fault of set-up, which is told by reporting nothing.
    if error and hasattr(error, "path") and error.__cause__ and not isinstance(error.__cause__, ModuleNotFoundError):
        cause = error.__cause__
        lines = traceback.format_exception(type(cause), cause, cause.__traceback__)
        report.write("broken", (os.path.relpath(error.path, report.WORKSPACE), ""), "".join(lines[-1:] + lines))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, Any, None]:
    override(config.option)
    reporter = Reporter()
    config.pluginmanager.register(reporter)
    outcome = yield
    if outcome.excinfo and reporter.ids:
        report.write("outside", output="".join(traceback.format_exception_only(*outcome.excinfo[:2])))
        report.write("end")
    elif not outcome.excinfo and outcome.get_result() in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        report.write("end")


def describe(result: pytest.TestReport | pytest.CollectReport) -> str:
    text = result.longreprtext
    crash = getattr(result.longrepr, "reprcrash", None)
    errors = [line[1:].strip() for line in text.splitlines() if line.startswith("E  ")]
    message = [crash.message] if crash else errors[-1:]
    return "\n".join([*message, text])


class Reporter:
    def __init__(self) -> None:
        self.root = ""
        self.ids: dict[str, report.ID] = {}

    def identify(self, nodeid: str) -> report.ID:
        file, _, name = nodeid.partition("::")
        file = os.path.relpath(os.path.join(self.root, file), report.WORKSPACE)
        report.files[file] = file
        return file, name or report.WHOLE_FILE

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        self.root = str(session.config.rootpath)
        report.write("begin")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        suite = self.identify(collector.nodeid)[0]
        is_file = isinstance(collector, pytest.File) and Path(report.WORKSPACE, suite).name != "__init__.py"
        if is_file and not report.wants_suite(suite):
            collector.collect = list  # type: ignore[method-assign]
        outcome = yield
        # A file that calls sys.exit as it loads would end the whole run.
        if outcome.excinfo and isinstance(outcome.excinfo[1], SystemExit):
            outcome.force_result(pytest.CollectReport(collector.nodeid, "failed", repr(outcome.excinfo[1]), []))
        result = outcome.get_result()
        if result.failed:
            report.write("broken", (suite, ""), describe(result))
        elif result.skipped:
            report.write("skipped", self.identify(collector.nodeid), skip_reason(result))

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None, Any, None]:
        yield
        for item in items:
            suite, name = self.identify(item.nodeid)
            examples = getattr(item, "dtest", None)
            self.ids[item.nodeid] = suite, name + (report.examples_mark(examples) if examples else "")
        items[:] = report.select([(self.ids[item.nodeid], item) for item in items])

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        report.write("start", self.ids[nodeid])

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        write_result(self.ids.get(report.nodeid) or self.identify(report.nodeid), report)

    def pytest_runtest_logfinish(self) -> None:
        report.write("stop")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, Any, None]:
        # Failed tests would hide that a plugin fails the run here.
        failed = session.exitstatus == pytest.ExitCode.TESTS_FAILED
        if failed:
            session.exitstatus = pytest.ExitCode.OK
        before = session.exitstatus
        yield
        if session.exitstatus not in (before, pytest.ExitCode.OK):
            report.write("outside", output="A pytest_sessionfinish hook fails the run.")
        elif failed:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        elif session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK


def skip_reason(result: pytest.TestReport | pytest.CollectReport) -> str:
    return str(result.longrepr[2]) if isinstance(result.longrepr, tuple) else ""


def write_result(test: report.ID, result: pytest.TestReport) -> None:
    if result.failed and result.when == "teardown":
        # A fixture of a module or the session is torn down after whichever test ran last.
        report.write("outside", (test[0], ""), describe(result))
    elif str(result.outcome) == "rerun":
        report.write("retry", test, describe(result))
    elif result.failed:
        report.write("failed", test, describe(result))
    elif hasattr(result, "context"):
        return  # A subtest counts only by failing its test.
    elif result.skipped or hasattr(result, "wasxfail"):
        report.write("skipped", test, skip_reason(result))
    elif result.passed and result.when == "call":
        report.write("passed", test)
