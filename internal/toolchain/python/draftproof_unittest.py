"""Runs as `python -m unittest` does, and reports each test."""

from __future__ import annotations

import os
import sys
import traceback
import unittest
from collections import Counter
from collections.abc import Iterator
from typing import Any

import draftproof_report as report

# By the identity of each test, as two tests with one name compare equal.
ids: dict[int, report.ID] = {}


def each_test(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from each_test(test)
        else:
            yield test


def stands_for_module(test: unittest.TestCase) -> bool:
    """The loader makes up a test for a module that fails to load or skips itself."""
    return type(test).__module__ == "unittest.loader"


def identify(test: unittest.TestCase) -> report.ID:
    if stands_for_module(test):
        return test._testMethodName, report.WHOLE_FILE
    examples = getattr(test, "_dt_test", None)
    module = examples.globs.get("__name__", "doctest") if examples else type(test).__module__
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    if file.startswith(report.WORKSPACE + "/"):
        report.files[module] = os.path.relpath(file, report.WORKSPACE)
    name = test.id()
    if name.startswith(module + "."):
        name = name[len(module) + 1 :]
    return module, name + (report.examples_mark(examples) if examples else "")


def prune(suite: unittest.TestSuite, wanted: set[int]) -> None:
    """Works in place, since a suite of the project's own class may set things up for its tests."""
    suite._tests = [test for test in suite._tests if isinstance(test, unittest.TestSuite) or id(test) in wanted]
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            prune(test, wanted)


class Result(unittest.TextTestResult):
    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        if id(test) not in ids:
            ids[id(test)] = identify(test)
        report.write("start", ids[id(test)])

    def stopTest(self, test: unittest.TestCase) -> None:
        super().stopTest(test)
        report.write("stop")

    def write_failure(self, test: unittest.TestCase, error: Any, details: str) -> None:
        output = "".join(traceback.format_exception_only(*error[:2])) + details
        if id(test) not in ids:
            # Its name is such as "setUpClass (module.Class)".
            owner = test.id().partition("(")[2].rstrip(")")
            module = owner if owner in sys.modules else owner.rpartition(".")[0]
            event = "outside" if test.id().startswith("tearDown") else "broken"
            report.write(event, (module, ""), f"{output}in {test.id()}")
        elif stands_for_module(test):
            report.write("broken", ids[id(test)], details)
        else:
            report.write("failed", ids[id(test)], output)

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        report.write("passed", ids[id(test)])

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        super().addError(test, err)
        self.write_failure(test, err, self.errors[-1][1])

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        super().addFailure(test, err)
        self.write_failure(test, err, self.failures[-1][1])

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        super().addSubTest(test, subtest, err)
        if err:
            problems = self.failures if issubclass(err[0], test.failureException) else self.errors
            self.write_failure(test, err, f"{subtest}\n{problems[-1][1]}")

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        super().addSkip(test, reason)
        # A test with a skipped subtest gets no other result.
        test = getattr(test, "test_case", test) if id(test) not in ids else test
        report.write("skipped", ids.get(id(test)) or (test.id(), report.WHOLE_FILE), str(reason))

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        super().addExpectedFailure(test, err)
        report.write("skipped", ids[id(test)])

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        super().addUnexpectedSuccess(test)
        report.write("failed", ids[id(test)], "It passes, but is marked as an expected failure.")


class Runner(unittest.TextTestRunner):
    def _makeResult(self) -> Result:
        return Result(self.stream, self.descriptions, self.verbosity)

    def run(self, test: unittest.TestSuite | unittest.TestCase) -> Any:
        self.failfast = False
        suite = unittest.TestSuite([test])
        # This list keeps every test alive, so that no identity is used twice.
        tests = list(each_test(suite))
        seen: Counter[report.ID] = Counter()
        for case in tests:
            module, name = key = identify(case)
            seen[key] += 1
            ids[id(case)] = key if seen[key] == 1 else (module, f"{name} #{seen[key]}")
        prune(suite, {id(case) for case in report.select([(ids[id(case)], case) for case in tests])})
        return super().run(suite)


if __name__ == "__main__":
    report.write("begin")
    result = unittest.main(module=None, testRunner=Runner, exit=False).result
    report.write("end")
    sys.exit(not result.wasSuccessful())
