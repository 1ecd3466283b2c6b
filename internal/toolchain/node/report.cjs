// @ts-check
// Writes results a line at a time, so that those before a crash are kept.
"use strict";
const { openSync, writeFileSync, writeSync } = require("node:fs");
const { inspect } = require("node:util");

// Tests may replace these.
const { stringify } = JSON;
const destination = String(process.env.DRAFTPROOF_REPORT);
const descriptor = openSync(destination, "a");
const maxOutput = 16_384;

/**
 * @param {any} error
 * @returns {string} text that starts with the error's message
 */
function describe(error) {
  if (typeof error === "string") return error;
  if (typeof error?.message !== "string") return inspect(error);
  // Node's assertions put the values below a line that is the same for all.
  const message = error.message.replace(/:\n\n(.+)\n?$/, ": $1");
  const frames = String(error.stack).match(/^ +at .*$/gm) ?? [];
  // The name tells a crash from an assertion.
  return [/Assert/.test(error.name) ? message : `${error.name}: ${message}`, ...frames].join("\n");
}

/**
 * @param {string | undefined} file
 * @param {string} name
 * @param {"passed" | "failed" | "skipped" | "retried" | "broken" | "outside"} status
 * @param {unknown} [error]
 */
function report(file, name, status, error) {
  let output = error ? describe(error) : "";
  // A cut inside a word could leave half of a secret, which redaction would miss.
  if (output.length > maxOutput) output = output.slice(0, output.slice(0, maxOutput).search(/\s\S*$/) + 1);
  writeSync(descriptor, stringify({ file, name, status, output }) + "\n");
}

/**
 * Reports an error outside any test that the runner is kept from seeing. The marker makes the step fail all the same.
 * @param {string | undefined} file
 * @param {unknown} error
 * @param {"broken" | "outside"} [status] "broken" is for a file that does not load
 */
function broken(file, error, status = "broken") {
  console.error(error);
  report(file, "", status, error);
  writeFileSync(`${destination}.broken`, "");
}

module.exports = { broken, report };
