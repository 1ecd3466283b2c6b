// Parses each file that is named and runs none. The Nth file's error, or nothing, goes to /reports/N.
// Node reads plain JavaScript. Other dialects need one of the parsers that the project has installed.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

/**
 * A parser throws at a syntax error. It returns false if it is not installed or does not know the dialect.
 * @typedef {(source: string, file: string) => boolean | void} Parser
 */

/**
 * @param {string} name
 * @param {string} file
 * @returns {any}
 */
function installed(name, file) {
  const paths = [];
  for (let folder = path.resolve(file); folder !== "/"; ) {
    folder = path.dirname(folder);
    // pnpm keeps the dependencies of dependencies here.
    paths.push(folder, path.join(folder, "node_modules/.pnpm"));
  }
  try {
    return require(require.resolve(name, { paths }));
  } catch {
    return undefined;
  }
}

/** @param {string} file */
const isTypeScript = (file) => /\.[cm]?tsx?$/.test(file);

/**
 * Returns the kind of module that a file has to be, if its name or its package says.
 * @param {string} file
 * @returns {string | undefined}
 */
function moduleType(file) {
  if (!file.endsWith(".js")) return { ".cjs": "commonjs", ".mjs": "module" }[path.extname(file)] ?? "other";
  for (let folder = path.resolve(file); folder !== "/"; ) {
    folder = path.dirname(folder);
    try {
      return JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8")).type;
    } catch {
      // The package is further up.
    }
  }
  return undefined;
}

/** @type {Parser} */
function commonJS(source, file) {
  if ((moduleType(file) ?? "commonjs") !== "commonjs") return false;
  vm.compileFunction(source.replace(/^#!.*/, ""), [], { filename: file });
}

/** @type {Parser} */
function esModule(source, file) {
  if ((moduleType(file) ?? "module") !== "module") return false;
  void new vm.SourceTextModule(source, { identifier: file });
}

/** @type {Parser} */
function babel(source, file) {
  const parser = installed("@babel/parser", file);
  if (!parser) return false;
  /** @type {unknown[]} */
  const plugins = ["decorators-legacy", "decoratorAutoAccessors", "exportDefaultFrom", "importAttributes"];
  if (isTypeScript(file)) plugins.push(["typescript", { dts: /\.d\.[cm]?ts$/.test(file) }]);
  else if (/@(no)?flow\b/.test(source)) plugins.push("flow");
  if (!/\.[cm]?ts$/.test(file)) plugins.push("jsx");
  parser.parse(source, { sourceType: "unambiguous", allowReturnOutsideFunction: true, plugins });
}

/** @type {Parser} */
function esbuild(source, file) {
  const parser = installed("esbuild", file);
  if (!parser) return false;
  const loader = file.endsWith(".tsx") ? "tsx" : isTypeScript(file) ? "ts" : "jsx";
  parser.transformSync(source, { loader, sourcefile: file, logLevel: "silent" });
}

/** @type {Parser} */
function typescript(source, file) {
  // It takes types in a JavaScript file, which nothing would run.
  const ts = /\.([cm]?tsx?|jsx)$/.test(file) && installed("typescript", file);
  if (!ts || !ts.createSourceFile) return false;
  const parsed = ts.createSourceFile(file, source, ts.ScriptTarget.Latest);
  for (const { start, messageText } of parsed.parseDiagnostics) {
    const line = parsed.getLineAndCharacterOfPosition(start).line + 1;
    throw new Error(`line ${line}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
  }
}

/** @type {Parser} */
function oxc(source, file) {
  const parser = installed("rolldown/parseAst", file);
  if (!parser) return false;
  parser.parseAst(source, { lang: file.endsWith(".tsx") ? "tsx" : isTypeScript(file) ? "ts" : "jsx" }, file);
}

/** @type {Parser} */
function vue(source, file) {
  const compiler = installed("vue/compiler-sfc", file);
  if (!compiler) return false;
  const { descriptor, errors } = compiler.parse(source, { filename: file });
  if (errors?.length) throw errors[0];
  for (const script of [descriptor?.script, descriptor?.scriptSetup]) {
    if (script) babel(script.content, `${file}.${script.lang ?? "js"}`);
  }
}

/** @type {Parser} */
function svelte(source, file) {
  const compiler = installed("svelte/compiler", file);
  // Other languages than its own need the project's preprocessors.
  if (!compiler || /\slang=/.test(source)) return false;
  compiler.parse(source);
}

/**
 * Returns nothing if no parser knows the file, "" if one accepts it, and else what they say.
 * @param {string} file
 * @returns {string | undefined}
 */
function errorIn(file) {
  const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  if (!path.extname(file)) file += ".js";
  const ownParser = { ".vue": vue, ".svelte": svelte }[path.extname(file)];
  const errors = new Set();
  for (const parse of ownParser ? [ownParser] : [commonJS, esModule, esbuild, typescript, babel, oxc]) {
    try {
      if (parse(source, file) !== false) return "";
    } catch (thrown) {
      const error = /** @type {Error} */ (thrown);
      // TypeScript leaves this to its type checker, and so would accept the file.
      if (parse === esbuild && /has already been declared/.test(error.message)) return error.message;
      // Node puts the place only at the top of the stack.
      errors.add(parse === commonJS ? String(error.stack).split("\n    at ")[0] : `${file}: ${error.message}`);
    }
  }
  // What Node says of a module that it read as a script is beside the point.
  const isModule = /^\s*(import|export)\s/m.test(source) && !moduleType(file);
  return errors.size ? [...errors].slice(isModule && errors.size > 1 ? 1 : 0).join("\n") : undefined;
}

process.argv.slice(2).forEach((file, at) => {
  const error = fs.existsSync(file) ? errorIn(file) : undefined;
  if (error !== undefined) fs.writeFileSync(`/reports/${at + 1}`, error);
});
