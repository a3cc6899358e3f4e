// The manual's Worker in workerd, which compiles nothing at run time and fetches no module.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { test } from "node:test";

import { build } from "esbuild";
import { convert } from "rules-wasm-c-codecs/convert";

import { largeJpeg } from "./pictures.js";

const require = createRequire(import.meta.url);

/** Bundles as Wrangler does: each module stays a file of its own. Returns their names. */
async function bundle(contents) {
  const modules = [];
  const keepApart = ({ path }) => {
    modules.push(basename(path));
    copyFileSync(require.resolve(path), basename(path));
    return { path: `./${basename(path)}`, external: true };
  };
  const plugins = [{ name: "modules", setup: (builder) => builder.onResolve({ filter: /\.wasm$/ }, keepApart) }];
  await build({ stdin: { contents, resolveDir: "." }, bundle: true, format: "esm", conditions: ["workerd", "worker", "browser"], outfile: "worker.mjs", plugins });
  return modules;
}

test("a 24 MP JPEG becomes the same WebP as in Node", async (t) => {
  const modules = await bundle(/```ts\n(.*?)```/s.exec(readFileSync(process.env.JAVASCRIPT_PAGE, "utf8"))[1]);
  writeFileSync("worker.capnp", `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [(name = "main", worker = (
        compatibilityDate = "2025-01-01",
        modules = [(name = "worker.mjs", esModule = embed "worker.mjs"), ${modules.map((name) => `(name = "${name}", wasm = embed "${name}")`)}]
      ))],
      sockets = [(name = "http", address = "127.0.0.1:0", service = "main")]
    );`);
  const server = spawn(require("workerd").default, ["serve", "worker.capnp", "--control-fd=1"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]), { port } = JSON.parse(said);

  const body = await largeJpeg(6000, 4000), expected = await convert(body, { to: "webp", width: 800 });
  for (let request = 0; request < 2; request++) {
    const response = await fetch(`http://127.0.0.1:${port}/`, { method: "POST", body });
    assert.deepEqual(new Uint8Array(await response.arrayBuffer()), expected);
  }
});
