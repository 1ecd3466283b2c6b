// @ts-check
// Hides the arguments that were added for Jest once it has read them. Tests that run in Jest's own process could take them for theirs.
"use strict";
const { basename } = require("node:path");

if (/^jest(\.js)?$/.test(basename(process.argv[1] ?? "")) && process.argv.includes("--ci")) {
  /** @type {string[]} */
  const only = JSON.parse(process.env.DRAFTPROOF_ONLY ?? "[]");
  setImmediate(() => {
    process.argv.splice(process.argv.lastIndexOf("--ci"));
    process.argv = process.argv.filter(
      (word) => !only.some((file) => `/${file}`.endsWith(`/${word.replaceAll("\\", "")}`)),
    );
  });
}
