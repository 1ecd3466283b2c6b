// @ts-check
// Is loaded first in every process and thread of a test run. It asks V8 which code of the files in
// /reports/covered.json has run, in the very text that V8 was given, whatever runner or compiler made that.
"use strict";
const childProcess = require("node:child_process");
const { openSync, readFileSync, writeSync } = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { MessagePort, threadId } = require("node:worker_threads");
const { loadMap, locate, mappedProbes, plainProbes } = require("./coverlines.cjs");

/** @typedef {import("node:inspector").Profiler.FunctionCoverage} FunctionCoverage */
/** @typedef {import("./coverlines.cjs").Probes} Probes */
/** @typedef {{file: string, files: string[], map?: import("./coverlines.cjs").SourceMap, probes?: Map<string, Probes>}} Script */

const workspace = "/workspace/";
// Tests may replace these.
const { stringify } = JSON;
const { apply } = Reflect;
const firstFolder = process.cwd();
const thread = `${process.pid}.${threadId}.${process.hrtime.bigint()}`;

/** @type {Set<string>} */
let wanted;
/** @type {number} */
let log;
/** @type {import("node:inspector").Session} */
let session;
/** @type {Map<string, Script>} by file and hash, as Jest loads one text many times */
const known = new Map();
/** @type {Map<string, Script>} those that hold wanted files, by V8's id */
const scripts = new Map();
/** @type {Set<string>} the ids of those that V8 has given no counts for yet */
const uncounted = new Set();
/** @type {Set<string>} */
const written = new Set();

/**
 * @param {string} event
 * @param {string} [file]
 * @param {object} [more]
 */
function write(event, file = workspace, more = {}) {
  const line = stringify({ event, file: file.slice(workspace.length), ...more }) + "\n";
  if (!written.has(line)) writeSync(log, line);
  if (!("thread" in more)) written.add(line);
}

/**
 * @param {string} method
 * @param {object} [parameters]
 * @returns {any} the answer, which within one thread comes at once
 */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (_, result) => (answer = result));
  return answer;
}

/**
 * @param {string} file
 * @param {string | undefined} mapAddress
 * @returns {Script}
 */
function describe(file, mapAddress) {
  const map = mapAddress ? loadMap(file, mapAddress) : undefined;
  if (!map || map.files.includes(file)) write("plain", file);
  return { file, map, files: [...new Set([file, ...(map?.files ?? [])])].filter((source) => wanted.has(source)) };
}

/** @param {import("node:inspector").Debugger.ScriptParsedEventDataType} parsed */
function onScript({ url, hash, scriptId, sourceMapURL }) {
  if (!url || url.startsWith("node:") || url.includes("/node_modules/")) return;
  const file = locate(url, firstFolder);
  if (!file.startsWith(workspace)) return;
  const script = known.get(file + hash) ?? describe(file, sourceMapURL);
  known.set(file + hash, script);
  if (script.files.length === 0) return;
  scripts.set(scriptId, script);
  uncounted.add(scriptId);
  for (const source of script.files) write("load", source, { thread });
}

/**
 * @param {string} scriptId
 * @param {Script} script
 * @returns {Map<string, Probes>}
 */
function probesOf(scriptId, { file, files, map }) {
  const text = ask("Debugger.getScriptSource", { scriptId }).scriptSource;
  const all = map ? mappedProbes(text, map, wanted) : new Map();
  const plain = wanted.has(file) && !all.has(file) && plainProbes(text, file);
  if (plain) all.set(file, plain);
  for (const source of files) if (!all.has(source)) write("unmapped", source);
  return all;
}

/**
 * @param {FunctionCoverage[]} functions
 * @returns {Uint8Array} 1 for each offset that ran
 */
function paint(functions) {
  const ranges = functions.flatMap((own) => own.ranges);
  const ran = new Uint8Array(ranges.reduce((end, range) => Math.max(end, range.endOffset), 0));
  // Ranges nest, and the innermost counts.
  ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  for (const range of ranges) ran.fill(Number(range.count > 0), range.startOffset, range.endOffset);
  return ran;
}

/** Writes down what has run since the last time. */
function report() {
  if (scripts.size === 0) return;
  for (const { scriptId, functions } of ask("Profiler.takePreciseCoverage").result) {
    const script = scripts.get(scriptId);
    if (!script) continue;
    uncounted.delete(scriptId);
    const ran = paint(functions);
    for (const [file, probes] of (script.probes ??= probesOf(scriptId, script))) {
      /** @type {{ran: number[], notRun: number[]}} */
      const lines = { ran: [], notRun: [] };
      for (const [line, offsets] of probes) lines[offsets.some((at) => ran[at]) ? "ran" : "notRun"].push(line);
      write("lines", file, lines);
    }
  }
  // V8 has one set of counts, which another tool may have taken.
  if (process.env.NODE_V8_COVERAGE) {
    for (const id of uncounted) for (const file of scripts.get(id)?.files ?? []) write("lost", file);
  }
  write("reported", workspace, { thread });
}

/**
 * Nothing that goes wrong here may reach the tests.
 * @param {() => void} work
 */
function guarded(work) {
  try {
    work();
  } catch {
    try {
      write("blind");
    } catch {
      // The reports are out of this process's reach.
    }
  }
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(values: any[]) => unknown} before is given the arguments of each call
 */
function precede(owner, name, before) {
  if (typeof owner[name] !== "function") return;
  owner[name] = new Proxy(owner[name], {
    apply(target, self, values) {
      guarded(() => before(values));
      return apply(target, self, values);
    },
  });
}

/**
 * @param {any} message
 * @returns {boolean} whether a runner's worker says that it is done, after which it may be killed
 */
function endsWork(message) {
  const isJest = Array.isArray(message) && message[0] === 0 && "JEST_WORKER_ID" in process.env;
  const isTinypool = message?.taskId !== undefined && "result" in message;
  return isJest || isTinypool || message?.type === "testfileFinished" || message?.ava?.type === "worker-finished";
}

function reportBeforeTheEnd() {
  precede(process, "send", ([message]) => endsWork(message) && report());
  precede(MessagePort.prototype, "postMessage", ([message]) => endsWork(message) && report());
  precede(process, "reallyExit", report);
  // A listener would come before the tests' own, and they could remove it.
  process.emit = new Proxy(process.emit, {
    apply(target, self, values) {
      try {
        return apply(target, self, values);
      } finally {
        if (values[0] === "exit") guarded(report);
      }
    },
  });
}

/** Keeps this script in the children that get an environment of their own and seem to be Node. */
function followChildren() {
  const option = `--require ${__filename}`;
  const isNode = (/** @type {unknown[]} */ words) =>
    /\b(node|tsx|np[mx])\b|\.[cm]?js\b|\/workspace\//.test(words.join(" "));
  const withOption = (own = "") => (own.includes(option) ? own : `${option} ${own}`);
  precede(childProcess.ChildProcess.prototype, "spawn", ([{ args, envPairs }]) => {
    if (!envPairs || !isNode(args ?? [])) return;
    const at = envPairs.findIndex((/** @type {string} */ pair) => pair.startsWith("NODE_OPTIONS="));
    const own = at < 0 ? "" : envPairs.splice(at, 1)[0].slice("NODE_OPTIONS=".length);
    envPairs.push(`NODE_OPTIONS=${withOption(own)}`);
  });
  for (const name of ["spawnSync", "execSync", "execFileSync"]) {
    precede(childProcess, name, (values) => {
      const at = values.findIndex((value) => value?.env);
      if (at < 0 || !isNode(values.slice(0, at))) return;
      values[at] = { ...values[at], env: { ...values[at].env, NODE_OPTIONS: withOption(values[at].env.NODE_OPTIONS) } };
    });
  }
  syncBuiltinESMExports();
}

guarded(() => {
  log = openSync("/reports/coverage.jsonl", "a");
  /** @type {string[]} */
  const files = JSON.parse(readFileSync("/reports/covered.json", "utf8"));
  wanted = new Set(files.map((file) => workspace + file));
  session = new (require("node:inspector").Session)();
  try {
    session.connect();
  } catch (error) {
    // The process of `node --test` that only starts others has no inspector.
    if (process.execArgv.includes("--test")) return;
    throw error;
  }
  session.on("Debugger.scriptParsed", ({ params }) => guarded(() => onScript(params)));
  ask("Profiler.enable");
  ask("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  ask("Debugger.enable");
  ask("Debugger.setSkipAllPauses", { skip: true });
  reportBeforeTheEnd();
  followChildren();
  write("start");
});
