// Does the benchmark's jobs in Node, as work/work.go describes them.
//
//   node contender.js FOLDER ours|peers LIBRARIES

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const MOST_ROWS = 20000;

const [folder, side, libraries] = process.argv.slice(2);
const require = createRequire(import.meta.url);
const script = (/** @type {string} */ name) => readFileSync(join(folder, name), "latin1");
const typed = async (/** @type {string} */ name) => (await (await import(pathToFileURL(join(libraries, `${name}_api.js`)).href)).instantiate()).api;

/** @typedef {{run(script: string): number, caller(name: string): (text: string) => number}} Lua */
/**
 * @typedef {object} Database
 * @property {(statements: string) => void} execute
 * @property {(query: string) => number} number
 * @property {(statement: string) => (id: number, text: string) => void} writer
 * @property {(query: string) => (id: number) => string} reader
 */

/** @returns {Promise<Lua>} */
async function ourLua() {
  const api = await typed("lua"), state = api.luaL_newstate();
  api.luaL_openlibs(state);
  const finish = (/** @type {number} */ count) => {
    api.lua_pcall(state, count, 1, 0);
    const { result } = api.lua_tonumberx(state, -1);
    api.lua_pop(state, 1);
    return result;
  };
  return {
    run(source) {
      api.luaL_loadstring(state, source);
      return finish(0);
    },
    caller: (name) => (text) => {
      api.lua_getglobal(state, name);
      api.lua_pushlstring(state, text);
      return finish(1);
    },
  };
}

/** @returns {Promise<Lua>} */
async function wasmoon() {
  const engine = await new (require("wasmoon").LuaFactory)().createEngine();
  return {
    run: (source) => engine.doStringSync(source),
    // This is quicker than the function that `global.get` gives, which makes a thread for each call.
    caller: (name) => (text) => {
      const [result] = engine.global.call(name, text);
      engine.global.pop();
      return result;
    },
  };
}

/** @returns {Promise<Database>} */
async function ourSQLite() {
  const api = await typed("sqlite"), database = api.sqlite3_open(":memory:");
  return {
    execute: (statements) => api.sqlite3_exec(database, statements),
    number(query) {
      const prepared = api.sqlite3_prepare_v2(database, query);
      api.sqlite3_step(prepared);
      const number = api.sqlite3_column_double(prepared, 0);
      prepared.close();
      return number;
    },
    writer(statement) {
      const prepared = api.sqlite3_prepare_v2(database, statement);
      return (id, text) => {
        api.sqlite3_bind_int(prepared, 1, id);
        api.sqlite3_bind_text(prepared, 2, text);
        api.sqlite3_step(prepared);
        api.sqlite3_reset(prepared);
      };
    },
    reader(query) {
      const prepared = api.sqlite3_prepare_v2(database, query);
      return (id) => {
        api.sqlite3_bind_int(prepared, 1, id);
        api.sqlite3_step(prepared);
        const text = api.sqlite3_column_text(prepared, 0);
        api.sqlite3_reset(prepared);
        return text;
      };
    },
  };
}

/** @returns {Promise<Database>} */
async function sqlJs() {
  const database = new (await require("sql.js")()).Database();
  // Its database is a file in an emulated file system. These keep it from going there before it must.
  database.exec("PRAGMA temp_store = memory; PRAGMA journal_mode = memory; PRAGMA cache_size = -1000000");
  return {
    execute: (statements) => database.exec(statements),
    number: (query) => database.exec(query)[0].values[0][0],
    writer(statement) {
      const prepared = database.prepare(statement);
      return (id, text) => prepared.run([id, text]);
    },
    reader(query) {
      const prepared = database.prepare(query);
      return (id) => {
        const [text] = prepared.get([id]);
        prepared.reset();
        return text;
      };
    },
  };
}

/**
 * @param {string[]} pieces
 * @param {(piece: string) => number} answer
 */
const sum = (pieces, answer) => pieces.reduce((total, piece) => total + answer(piece), 0);

/**
 * @param {string} job
 * @param {string[]} pieces
 */
async function prepareLua(job, pieces) {
  const state = await (side === "ours" ? ourLua() : wasmoon()), source = script(`${job}.lua`);
  if (job !== "lines") return () => state.run(source);
  state.run(source);
  const lines = state.caller("lines");
  return () => sum(pieces, lines);
}

/**
 * @param {string} job
 * @param {string[]} pieces
 */
async function prepareSQLite(job, pieces) {
  const database = await (side === "ours" ? ourSQLite() : sqlJs());
  database.execute(script("schema.sql"));
  if (job !== "rows") {
    const query = script(`${job}.sql`);
    database.execute(script("orders.sql"));
    return () => database.number(query);
  }
  const write = database.writer("REPLACE INTO notes VALUES(?, ?)"), read = database.reader("SELECT text FROM notes WHERE id = ?");
  return () => {
    database.execute("BEGIN");
    const total = sum(pieces, (text) => {
      const width = Math.max(100, Math.floor(text.length / MOST_ROWS)), rows = Math.floor(text.length / width);
      let size = 0;
      for (let id = 0; id < rows; id++) write(id, text.slice(id * width, (id + 1) * width));
      for (let id = 0; id < rows; id++) size += read(id).length;
      return size;
    });
    database.execute("DELETE FROM notes; COMMIT");
    return total;
  };
}

const text = readFileSync(join(folder, "text"));
let prepared = "", run = () => 0;
for await (const request of createInterface({ input: process.stdin })) {
  if (request !== prepared) {
    const [library, job, size, count] = (prepared = request).split(/[- ]/);
    const pieces = Array.from({ length: +count }, (_, n) => text.toString("utf8", n * +size, (n + 1) * +size));
    run = await (library === "lua" ? prepareLua : prepareSQLite)(job, pieces);
  }
  const start = process.hrtime.bigint(), answer = run();
  console.log(`${process.hrtime.bigint() - start} 0 ${answer}`);
}
