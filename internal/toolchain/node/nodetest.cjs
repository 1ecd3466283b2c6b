// @ts-check
// A reporter for node:test. The built-in JUnit one does not name files, nor tell one that fails to load from a test.
"use strict";
const path = require("node:path");
const { report } = require("./report.cjs");

const maxErrorOutput = 8192;
const lateError = /^(Error|Warning): .*generated asynchronous activity after the test ended/s;

/** @param {AsyncIterable<{type: string, data: any}>} events */
module.exports = async function* (events) {
  /** @type {string[]} */
  const names = [];
  /** @type {Map<string, string>} */
  const errorOutput = new Map();
  /** @type {Map<string, number>} How many tests of each file have been queued and have no result yet. */
  const waiting = new Map();
  /** @type {Set<string>} */
  const withTests = new Set();
  /** @type {Set<string>} */
  const anyFailed = new Set();
  for await (const { type, data } of events) {
    const isFile = data.nesting === 0 && path.resolve(data.name ?? "") === data.file;
    if (!isFile && ["test:enqueue", "test:pass", "test:fail"].includes(type)) {
      waiting.set(data.file, (waiting.get(data.file) ?? 0) + (type === "test:enqueue" ? 1 : -1));
    }
    if (type === "test:diagnostic" && lateError.test(data.message)) {
      report(data.file, "", "outside", data.message);
    } else if (type === "test:start") {
      names.splice(data.nesting, Infinity, data.name);
    } else if (type === "test:stderr") {
      const file = path.resolve(data.file);
      errorOutput.set(file, ((errorOutput.get(file) ?? "") + data.message).slice(-maxErrorOutput));
    } else if (type === "test:pass" || type === "test:fail") {
      const name = [...names.slice(0, data.nesting), data.name].join("/");
      const { error, type: kind } = data.details;
      if (isFile || kind === "suite") {
        if (error && error.failureType !== "subtestsFailed") {
          const status = withTests.has(data.file) ? "outside" : "broken";
          report(data.file, "", status, (isFile && errorOutput.get(data.file)) || error.cause || error);
          waiting.delete(data.file);
        }
      } else if (data.skip || data.todo || data.expectFailure) {
        report(data.file, name, "skipped", typeof data.skip === "string" ? data.skip : "");
      } else if (error?.failureType === "hookFailed" || error?.message?.includes("did not finish before its parent")) {
        report(data.file, name, "skipped", error.cause ?? error);
        report(data.file, "", "outside", error.cause ?? error);
      } else {
        withTests.add(data.file);
        if (error) anyFailed.add(data.file);
        report(data.file, name, error ? "failed" : "passed", error?.cause ?? error);
      }
    }
  }
  // Node says nothing of a file's crash once one of its tests has failed.
  for (const [file, count] of waiting) {
    if (count > 0 && anyFailed.has(file)) {
      report(file, "", "outside", `The process ended before it had run every test.\n${errorOutput.get(file) ?? ""}`);
    }
  }
  yield "";
};
