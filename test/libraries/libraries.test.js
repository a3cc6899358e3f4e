// Uses six real libraries as a program would, through their typed functions alone.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";

import * as expat from "./expat_api.js";
import * as lua from "./lua_api.js";
import * as lz4 from "./lz4_api.js";
import * as pcre2 from "./pcre2_api.js";
import * as sqlite from "./sqlite_api.js";
import * as zstd from "./zstd_api.js";

const HELLO = "hello hello hello hello hello hello hello hello";
// Longer than the scratch room, so that it needs malloc.
const LONG = "grüß dich, ".repeat(30000);

/**
 * Each test must leave the heap as it was.
 * @template {{api: unknown, exports: {arena_live_bytes(): number}}} Instance
 * @param {string} name
 * @param {{instantiate(): Promise<Instance>}} library
 * @param {(api: Instance["api"]) => void} body
 */
function using(name, library, body) {
  test(name, async () => {
    const { api, exports } = await library.instantiate();
    const before = exports.arena_live_bytes();
    body(api);
    assert.equal(exports.arena_live_bytes(), before);
  });
}

/**
 * @param {() => unknown} call
 * @param {RegExp} message
 */
const reports = (call, message) => assert.throws(call, { name: "LibraryError", message });

using("LZ4 packs and unpacks a block", lz4, (api) => {
  const room = Buffer.alloc(api.LZ4_compressBound(HELLO.length)), text = Buffer.alloc(99);
  const block = room.subarray(0, api.LZ4_compress_default(Buffer.from(HELLO), room));
  assert.equal(block.toString("latin1"), "\x6fhello \x06\x00\x11\x50hello");
  assert.equal(text.toString("utf8", 0, api.LZ4_decompress_safe(block, text)), HELLO);
  reports(() => api.LZ4_decompress_safe(block, new Uint8Array(9)), /LZ4_decompress_safe failed/);
});

using("LZ4 streams a frame, and checks its sum", lz4, (api) => {
  const unpack = (/** @type {Uint8Array} */ rest) => {
    const stream = api.LZ4F_createDecompressionContext(), pieces = [];
    try {
      for (;;) {
        const room = new Uint8Array(10000), { result, dstSizePtr, srcSizePtr } = api.LZ4F_decompress(stream, room, rest.subarray(0, 100));
        pieces.push(room.subarray(0, dstSizePtr));
        rest = rest.subarray(srcSizePtr);
        if (result === 0) return Buffer.concat(pieces).toString();
      }
    } finally {
      stream?.close();
    }
  };
  const text = Buffer.from(LONG), options = { compressionLevel: 9, frameInfo: { contentChecksumFlag: lz4.LZ4F_contentChecksumEnabled } };
  const room = Buffer.alloc(api.LZ4F_compressFrameBound(text.length, options));
  const frame = room.subarray(0, api.LZ4F_compressFrame(room, text, options));
  assert.equal(frame.toString("hex", 0, 7), "04224d1844405e");
  assert.equal(unpack(frame), LONG);
  frame[frame.length - 1]++;
  reports(() => unpack(frame), /LZ4F_decompress: ERROR_contentChecksum_invalid/);
});

using("Zstandard writes the frame that its program does, and keeps settings in a context", zstd, (api) => {
  const room = Buffer.alloc(9999), text = Buffer.alloc(Buffer.byteLength(LONG));
  assert.equal(room.toString("hex", 0, api.ZSTD_compress(room, Buffer.from(HELLO), 3)), "28b52ffd202f6500003068656c6c6f200100029522");
  const packer = api.ZSTD_createCCtx();
  api.ZSTD_CCtx_setParameter(packer, zstd.ZSTD_c_checksumFlag, 1);
  const frame = room.subarray(0, api.ZSTD_compress2(packer, room, Buffer.from(LONG)));
  packer.close();
  assert.equal(api.ZSTD_getFrameContentSize(frame), BigInt(text.length));
  assert.equal(text.toString("utf8", 0, api.ZSTD_decompress(text, frame)), LONG);
  frame[frame.length - 1]++;
  reports(() => api.ZSTD_decompress(text, frame), /ZSTD_decompress: Restored data doesn't match checksum/);
});

using("PCRE2 finds groups, substitutes, and says where a pattern is wrong", pcre2, (api) => {
  const code = api.pcre2_compile_8(String.raw`(?<user>\w+)@(\w+)`, pcre2.PCRE2_UTF | pcre2.PCRE2_UCP);
  const groups = api.pcre2_match_data_create_from_pattern_8(code), room = Buffer.alloc(99);
  assert.equal(api.pcre2_match_8(code, "\0 jörg@home", 0, 0, groups), 3);
  assert.deepEqual(api.pcre2_get_ovector_pointer_8(groups), Uint32Array.of(2, 12, 2, 7, 8, 12));
  assert.equal(api.pcre2_match_8(code, LONG, 0, 0, groups), pcre2.PCRE2_ERROR_NOMATCH);
  const { result, size } = api.pcre2_substitute_8(code, "a@b c@d", 0, pcre2.PCRE2_SUBSTITUTE_GLOBAL, "$2:$user", room);
  assert.deepEqual([result, room.toString("utf8", 0, size)], [2, "b:a d:c"]);
  assert.throws(() => api.pcre2_compile_8("ab(c", 0), { message: /missing closing parenthesis/, details: { error: 114, offset: 4 } });
  groups.close();
  code.close();
});

using("Lua calls a closure, and its errors pass through that", lua, (api) => {
  const state = api.luaL_newstate();
  const evaluate = (/** @type {string} */ script) => {
    try {
      api.luaL_loadstring(state, script);
      api.lua_pcall(state, 0, 1, 0);
      return api.lua_tolstring(state, -1);
    } finally {
      api.lua_pop(state, 1);
    }
  };
  api.luaL_openlibs(state);
  api.lua_register(state, "shout", (caller) => {
    api.lua_pushlstring(caller, `${api.luaL_checklstring(caller, 1)}`.toUpperCase().repeat(Number(api.luaL_checkinteger(caller, 2))));
    return 1;
  });
  assert.equal(evaluate(String.raw`return shout("a\0b", 2)`), "A\0BA\0B");
  assert.equal(evaluate('return #shout("ab", 100000)'), "200000");
  assert.equal(evaluate('return coroutine.wrap(function() coroutine.yield(shout("co", 1)) end)()'), "CO");
  reports(() => evaluate("return +"), /unexpected symbol near '\+'/);
  reports(() => evaluate('shout("a", {})'), /bad argument #2 to 'shout' \(number expected, got table\)/);
  assert.equal(evaluate("local n = 0 for i = 1, 5000 do n = n + (pcall(shout) and 0 or 1) end return n"), "5000");
  assert.equal(api.lua_gettop(state), 0);
  state?.close();
});

using("SQLite binds parameters, gives rows, and reports errors", sqlite, (api) => {
  /** @type {[bigint, string, number, Uint8Array | null][]} */
  const notes = [[1n, "it's\0all", 0.5, Uint8Array.of(0, 255)], [2n, "", -1, null], [2n ** 62n, LONG, 1e300, new TextEncoder().encode(LONG)]];
  const database = api.sqlite3_open(":memory:");
  api.sqlite3_exec(database, "CREATE TABLE notes(id INTEGER PRIMARY KEY, text, weight, data)");
  const insert = api.sqlite3_prepare_v2(database, "INSERT INTO notes VALUES(?, ?, ?, ?)");
  for (const [id, text, weight, data] of notes) {
    api.sqlite3_bind_int64(insert, 1, id);
    api.sqlite3_bind_text(insert, 2, text);
    api.sqlite3_bind_double(insert, 3, weight);
    api.sqlite3_bind_blob(insert, 4, data);
    assert.equal(api.sqlite3_step(insert), sqlite.SQLITE_DONE);
    api.sqlite3_reset(insert);
  }
  reports(() => api.sqlite3_step(insert), /UNIQUE constraint failed: notes.id \(code 19\)/);
  reports(() => api.sqlite3_prepare_v2(database, "SELECT * FROM absent"), /no such table: absent/);
  reports(() => api.sqlite3_open("file.db"), /unable to open database file/);

  const query = api.sqlite3_prepare_v2(database, "SELECT * FROM notes ORDER BY id"), rows = [];
  while (api.sqlite3_step(query) === sqlite.SQLITE_ROW) {
    rows.push([api.sqlite3_column_int64(query, 0), api.sqlite3_column_text(query, 1), api.sqlite3_column_double(query, 2), api.sqlite3_column_blob(query, 3)]);
  }
  assert.deepEqual(rows, notes);
  for (const handle of [insert, query, database]) handle?.close();
});

using("Expat calls its handlers across pieces, and says what is wrong and where", expat, (api) => {
  const parser = api.XML_ParserCreate(null), document = Buffer.from(`<a x="1" ü="&lt;"><b/>${LONG}&amp;\n`);
  let seen = "";
  assert.equal(api.XML_SetHashSalt16Bytes(parser, randomBytes(16)), expat.XML_TRUE);
  api.XML_SetElementHandler(parser, (name, attributes) => (seen += `(${name}[${attributes}]`), (name) => (seen += `${name})`));
  api.XML_SetCharacterDataHandler(parser, (text) => (seen += text));
  for (let at = 0; at < document.length; at += 9001) api.XML_Parse(parser, document.subarray(at, at + 9001), 0);
  reports(() => api.XML_Parse(parser, Buffer.from("</b>"), 1), /XML_Parse: mismatched tag/);
  assert.equal(seen, `(a[x,1,ü,<](b[]b)${LONG}&\n`);
  assert.equal(api.XML_GetCurrentLineNumber64(parser), 2n);
  parser.close();
});
