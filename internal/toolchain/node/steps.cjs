// @ts-check
// Runs the steps of a test script as its package manager would, but goes on after a runner fails.
"use strict";
const { spawnSync } = require("node:child_process");
const { existsSync, readFileSync, writeSync } = require("node:fs");
const { signals } = require("node:os").constants;
const path = require("node:path");

/** @typedef {{dir: string, line: string, report?: string, only?: string[], builds?: boolean, quiet?: boolean}} Step */

/**
 * @param {string} dir
 * @returns {string[]} the folders of installed programs, nearest first
 */
function programFolders(dir) {
  const own = path.join(dir, "node_modules", ".bin");
  return dir === "/" ? [] : [own, ...programFolders(path.dirname(dir))];
}

/**
 * @param {string} dir
 * @returns {{name?: string, version?: string}}
 */
function manifestOf(dir) {
  try {
    return require(path.join(dir, "package.json"));
  } catch {
    return {};
  }
}

/**
 * @param {Step} step
 * @returns {boolean} whether its report holds a failure that its runner does not exit for
 */
function reportsFailure({ report, quiet }) {
  if (!report) return false;
  return quiet
    ? existsSync(report) && readFileSync(report).includes('"success":false')
    : existsSync(`${report}.broken`);
}

for (const [index, argument] of process.argv.slice(2).entries()) {
  /** @type {Step} */
  const step = JSON.parse(argument);
  const { name, version } = manifestOf(step.dir);
  const run = spawnSync(step.line, {
    shell: true,
    cwd: step.dir,
    stdio: "inherit",
    env: {
      ...process.env,
      PATH: [...programFolders(step.dir), process.env.PATH].join(":"),
      npm_lifecycle_event: "test",
      npm_package_name: name,
      npm_package_version: version,
      ...(step.quiet && { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --require ${__dirname}/jestargv.cjs` }),
      DRAFTPROOF_REPORT: step.report,
      DRAFTPROOF_ONLY: JSON.stringify(step.only ?? []),
    },
  });
  const exit = run.signal ? 128 + signals[run.signal] : (run.status ?? 1);
  const status = exit || Number(reportsFailure(step));
  const cause = step.quiet && exit !== 0 ? ", not for a failed test" : "";
  writeSync(1, `\n[step ${index} exited with status ${status}${cause}]\n`);
  if (status !== 0) {
    process.exitCode = status;
    // After a failed build, tests would run whatever was built before.
    if (step.builds) break;
  }
}
