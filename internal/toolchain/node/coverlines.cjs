// @ts-check
// Finds, for each line of a source file, the places in a script at which V8's counts speak for that line.
"use strict";
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");

// Tests may replace these.
const { parse } = JSON;
const { URL, Buffer } = globalThis;

/** @typedef {{files: string[], contents: (string | null)[], mappings: string}} SourceMap */
/** @typedef {Map<number, number[]>} Probes offsets in the script, by line of the source */

/**
 * @param {string} file
 * @returns {string}
 */
function read(file) {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/**
 * @param {string} address a path or a URL
 * @param {string} from the folder that it is relative to
 * @returns {string}
 */
function locate(address, from) {
  if (address.startsWith("file:")) return fileURLToPath(address);
  // Webpack names files from the project's folder, and Vite adds a query.
  if (address.startsWith("webpack:")) return path.resolve(address.replace(/^webpack:\/\/[^/]*\//, ""));
  return path.resolve(from, address.replace(/\?.*/, ""));
}

/**
 * @param {string} script the script's file
 * @param {string} address its sourceMappingURL
 * @returns {SourceMap | undefined}
 */
function loadMap(script, address) {
  try {
    const isInline = address.startsWith("data:");
    const at = isInline ? script : fileURLToPath(new URL(address, pathToFileURL(script)));
    const map = parse(isInline ? Buffer.from(address.slice(address.indexOf(",") + 1), "base64").toString() : read(at));
    const root = map.sourceRoot ? map.sourceRoot.replace(/\/?$/, "/") : "";
    /** @type {string[]} */
    const sources = map.sources;
    const files = sources.map((source) => locate(/^(\/|\w+:)/.test(source) ? source : root + source, path.dirname(at)));
    // A compiler that works in memory may name its one source from any folder.
    if (isInline && files.length === 1 && path.basename(files[0]) === path.basename(script) && !read(files[0])) {
      files[0] = script;
    }
    return { files, contents: map.sourcesContent ?? [], mappings: map.mappings };
  } catch {
    return undefined;
  }
}

/**
 * @param {string} text
 * @returns {number[]} where each line starts
 */
function lineStarts(text) {
  return [0, ...Array.from(text.matchAll(/\r\n|[\n\r\u2028\u2029]/g), (end) => end.index + end[0].length)];
}

// What comes before a line's own code: the end of the block above, and words that run as the file loads.
const lead = /^[\s)\]},;]*(?:(?:export|default|static)\s+)*/;

/** @param {string} text */
const withoutMark = (text) => text.replace(/^\uFEFF/, "");

/** @param {string} text */
const comparable = (text) => withoutMark(text).replace(/^#!.*/, "").replace(/\r\n/g, "\n").trim();

// Jest, Vitest and Node's old loader put a function's head before the first line.
const wrapper = /^(?:\(\{"Object\.<anonymous>":function|'use strict';async |\(function )\([^)]*\) ?(?:=>\{)?\{ ?/;

/**
 * @param {string} script
 * @param {string} file
 * @returns {Probes | undefined} nothing, unless the script is the file as it stands, or with its types blanked out
 */
function plainProbes(script, file) {
  const source = withoutMark(read(file));
  const start = (wrapper.exec(script)?.[0].length ?? 0) + Number(script.startsWith("\uFEFF"));
  const body = source.startsWith("#!") ? source.indexOf("\n") : 0;
  let shift = script.indexOf(source.slice(body)) - body;
  if (shift + body < 0) {
    shift = start;
    const fits = (/** @type {string} */ own, /** @type {number} */ at) =>
      script[shift + at] === own || /[\s;)]/.test(script[shift + at] ?? "x");
    if (!/\.[cm]?ts$/.test(file) || !source.split("").every(fits)) return undefined;
  }
  /** @type {Probes} */
  const probes = new Map();
  let at = 0;
  for (const [index, line] of source.split("\n").entries()) {
    const text = script.slice(shift + at, shift + at + line.length);
    const column = lead.exec(text)?.[0].length ?? 0;
    if (at >= body && column < text.length) probes.set(index + 1, [shift + at + column]);
    at += line.length + 1;
  }
  return probes;
}

const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/**
 * @param {string} mappings
 * @returns {Generator<number[]>} the script's line and column, then the source's index, line and column
 */
function* segments(mappings) {
  const state = [0, 0, 0, 0, 0];
  for (const [line, group] of mappings.split(";").entries()) {
    state[0] = 0;
    for (const segment of group.split(",")) {
      let [field, value, shift] = [0, 0, 0];
      for (const character of segment) {
        const digit = digits.indexOf(character);
        value += (digit & 31) << shift;
        shift += 5;
        if (digit & 32) continue;
        state[field++] += value & 1 ? -(value >>> 1) : value >>> 1;
        value = shift = 0;
      }
      if (field >= 4) yield [line, state[0], state[1], state[2], state[3]];
    }
  }
}

/**
 * @param {string} script
 * @param {SourceMap} map
 * @param {Set<string>} wanted
 * @returns {Map<string, Probes>} for each wanted file that the map was made from, as it stands
 */
function mappedProbes(script, map, wanted) {
  const starts = lineStarts(script);
  starts[0] = wrapper.exec(script)?.[0].length ?? 0;
  /** @type {Map<string, Probes>} */
  const all = new Map();
  const sources = map.files.map((file, index) => {
    if (!wanted.has(file)) return undefined;
    const text = withoutMark(read(file));
    // Other line ends would number the lines otherwise than git does.
    if (comparable(map.contents[index] ?? text) !== comparable(text) || /[\u2028\u2029]|\r(?!\n)/.test(text)) {
      return undefined;
    }
    const probes = all.get(file) ?? new Map();
    all.set(file, probes);
    const leads = text.split("\n").map((line) => lead.exec(line)?.[0].length ?? 0);
    return { probes, leads, first: leads.map(() => Infinity) };
  });
  for (const [line, column, index, sourceLine, sourceColumn] of segments(map.mappings)) {
    const source = sources[index];
    if (!source || line >= starts.length || !(sourceColumn >= source.leads[sourceLine])) continue;
    if (sourceColumn < source.first[sourceLine]) {
      source.first[sourceLine] = sourceColumn;
      source.probes.set(sourceLine + 1, []);
    }
    if (sourceColumn === source.first[sourceLine]) source.probes.get(sourceLine + 1).push(starts[line] + column);
  }
  return all;
}

module.exports = { loadMap, locate, mappedProbes, plainProbes };
