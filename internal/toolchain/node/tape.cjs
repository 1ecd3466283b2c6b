// @ts-check
// Makes tape report each test and assertion with its file, and go on after one that throws or a file that does not load.
"use strict";
const Module = require("node:module");
const path = require("node:path");
const { inspect } = require("node:util");
const { broken, report } = require("./report.cjs");

const tape = Module.createRequire(path.resolve("package.json")).resolve("tape");
const Test = require(path.join(tape, "../lib/test.js"));
const Results = require(path.join(tape, "../lib/results.js"));

// What tape calls an assertion that has no message.
const unnamed =
  /^(\(unnamed assert\)|null|undefined|should (not )?(throw|be (truthy|falsy|(\w+ ){0,2}(equal|equivalent))))$/;
/** @type {any[]} The tests that have started and not ended, outermost first. */
const running = [];

/**
 * @param {any} test
 * @param {unknown} error
 */
function abort(test, error) {
  test.emit("result", { ok: false, name: String(error), operator: "error", error });
  // Without a plan, tape does not wait for the assertions that were never reached.
  test._plan = undefined;
  if (!test.calledEnd) test.end();
}

/**
 * @param {any} test
 * @param {string | undefined} file
 * @param {string} name
 */
function watch(test, file, name) {
  /** @type {unknown} */
  let failure;
  test.on("prerun", () => running.push(test));
  test.on("test", (/** @type {any} */ inner) => watch(inner, file, `${name}/${inner.name}`));
  test.on("result", (/** @type {any} */ result) => {
    if (typeof result === "string") return;
    const hasValues = !result.ok && "expected" in result;
    const message = hasValues
      ? `expected ${inspect(result.expected)}, got ${inspect(result.actual?.message ?? result.actual)}\n${result.at ?? ""}`
      : result.name;
    const status = result.skip || result.todo ? "skipped" : result.ok ? "passed" : "failed";
    // Only an assertion with a message of its own has a name that holds from tree to tree.
    if (!unnamed.test(result.name) && !["error", "fail"].includes(result.operator)) {
      report(file, result.name, status, status === "failed" && message);
    } else if (status === "failed" && test.ended) {
      broken(file, message, "outside");
    } else if (status === "failed") {
      failure ??= result.operator === "error" ? (result.error ?? message) : message;
    }
  });
  test.once("end", () => {
    if (running.includes(test)) running.splice(running.indexOf(test), 1);
    report(file, name, failure ? "failed" : test._skip || test._todo ? "skipped" : "passed", failure);
  });
}

const { push } = Results.prototype;
/** @param {any} test */
Results.prototype.push = function (test) {
  const callers = String(new Error().stack).match(/\/workspace\/[^:]+/g) ?? [];
  watch(
    test,
    callers.find((file) => !file.includes("/node_modules/")),
    test.name,
  );
  return push.call(this, test);
};

const { run } = Test.prototype;
Test.prototype.run = function () {
  try {
    run.call(this);
  } catch (error) {
    abort(this, error);
  }
};

process.on("uncaughtException", (error) => {
  if (process.listenerCount("uncaughtException") > 1) return;
  const test = running.at(-1);
  if (test) abort(test, error);
  else broken(undefined, error, "outside");
});

process.on("exit", () => {
  if (running.length > 0) broken(undefined, `The process ended during the test "${running.at(-1).name}".`, "outside");
});

const { require: load } = Module.prototype;
/** @param {string} file */
Module.prototype.require = function (file) {
  try {
    return load.call(this, file);
  } catch (error) {
    if (!path.isAbsolute(file) || !this.filename?.startsWith(path.join(tape, "../bin/"))) throw error;
    return broken(file, error);
  }
};
