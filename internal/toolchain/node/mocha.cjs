// @ts-check
// Makes Mocha report each test, and go on after a failure or a file that does not load.
"use strict";
const { realpathSync } = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { broken, report } = require("./report.cjs");

const loaded = createRequire(realpathSync(process.argv[1]))("mocha");
const Mocha = loaded.default ?? loaded;
/** @type {string[]} */
const only = JSON.parse(process.env.DRAFTPROOF_ONLY ?? "[]");
const isWorker = "MOCHA_WORKER_ID" in process.env;

/** @param {unknown[]} setting */
Mocha.Suite.prototype.bail = function (...setting) {
  return setting.length > 0 ? this : false;
};

/** @param {{file?: string}} suite */
function isWanted({ file }) {
  return !file || only.length === 0 || only.includes(path.relative("/workspace", file));
}

// All files are loaded even when few are wanted, since any of them may hold hooks for all.
const { loadFilesAsync } = Mocha.prototype;
if (loadFilesAsync && !isWorker) {
  /** @param {unknown[]} options */
  Mocha.prototype.loadFilesAsync = async function (...options) {
    const { files } = this;
    for (const file of files) {
      this.files = [file];
      await loadFilesAsync.apply(this, options).catch((/** @type {unknown} */ error) => broken(file, error));
    }
    this.files = files;
    this.suite.suites = this.suite.suites.filter(isWanted);
  };
}

/**
 * @param {any} test
 * @returns {string | undefined}
 */
function fileOf(test) {
  return test.file ?? (test.parent ? fileOf(test.parent) : undefined);
}

/** @type {unknown} Tests may start runners of their own. */
let outermost;
/** A test can fail after it has passed, as when it calls done twice. */
const finished = new WeakSet();
/** @type {unknown} The error of the last try that is tried again. */
let lastError;
let isRunning = false;
const { emit } = Mocha.Runner.prototype;
/**
 * @param {string} event
 * @param {any[]} details
 */
Mocha.Runner.prototype.emit = function (event, ...details) {
  if (event === "start") outermost ??= this;
  if (this === outermost && !isWorker) {
    const [test, error] = details;
    if (event === "start" || event === "end") {
      isRunning = event === "start";
    } else if (event === "retry") {
      lastError = error;
    } else if (event === "pass" && test.currentRetry?.() > 0) {
      report(fileOf(test), test.fullTitle(), "retried", lastError);
    } else if (event === "pass") {
      report(fileOf(test), test.fullTitle(), "passed");
    } else if (event === "pending") {
      report(fileOf(test), test.fullTitle(), "skipped");
    } else if (event === "fail" && test.type === "test" && !finished.has(test)) {
      report(fileOf(test), test.fullTitle(), "failed", error);
    } else if (event === "fail") {
      broken(fileOf(test), error, "outside");
    }
    if (event === "pass" || event === "fail") finished.add(test);
  }
  return emit.call(this, event, ...details);
};

// Mocha's exit status cannot tell either of these from a failed test.
process.on("exit", () => {
  if (isRunning) broken(undefined, "The process ended before Mocha had run every test.", "outside");
});
const { runGlobalTeardown } = Mocha.prototype;
if (runGlobalTeardown) {
  /** @param {unknown[]} context */
  Mocha.prototype.runGlobalTeardown = function (...context) {
    return runGlobalTeardown
      .apply(this, context)
      .catch((/** @type {unknown} */ error) => broken(undefined, error, "outside"));
  };
}
