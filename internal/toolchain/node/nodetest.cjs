// @ts-check
// A reporter for node:test. The built-in JUnit one does not name files, nor tell one that fails to load from a test.
"use strict";
const path = require("node:path");
const { report } = require("./report.cjs");

const maxErrorOutput = 8192;

/** @param {AsyncIterable<{type: string, data: any}>} events */
module.exports = async function* (events) {
  /** @type {string[]} */
  const names = [];
  /** @type {Map<string, string>} */
  const errorOutput = new Map();
  for await (const { type, data } of events) {
    if (type === "test:start") {
      names.splice(data.nesting, Infinity, data.name);
    } else if (type === "test:stderr") {
      const file = path.resolve(data.file);
      errorOutput.set(file, ((errorOutput.get(file) ?? "") + data.message).slice(-maxErrorOutput));
    } else if (type === "test:pass" || type === "test:fail") {
      const name = [...names.slice(0, data.nesting), data.name].join("/");
      const { error, type: kind } = data.details;
      const isFile = data.nesting === 0 && path.resolve(data.name) === data.file;
      if (isFile || kind === "suite") {
        if (error && error.failureType !== "subtestsFailed") {
          report(data.file, "", "broken", (isFile && errorOutput.get(data.file)) || error.cause || error);
        }
      } else if (data.skip || data.todo || data.expectFailure) {
        report(data.file, name, "skipped", typeof data.skip === "string" ? data.skip : "");
      } else {
        report(data.file, name, error ? "failed" : "passed", error?.cause ?? error);
      }
    }
  }
  yield "";
};
