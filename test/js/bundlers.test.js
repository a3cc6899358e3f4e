// The installed package, through each bundler with no settings, and then in Chromium or Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import * as esbuild from "esbuild";
import * as esbuild24 from "esbuild24";
import * as vite8 from "vite";
import * as vite7 from "vite7";
import webpack from "webpack";

import { openPage } from "./browser.js";

cpSync("bundled", ".", { recursive: true });

const SHOWN = "DONE! ImageData 1,2,3,4";
const PRINTED = "1,2,3,4 true true true\n";
const USED = ["bmp-bgra32-to-webp-lossless", "webp-to-bmp-bgra32"];
// A decoder brings the colour module along, and fetches it only for a picture that needs it.
const CARRIED = ["bmp-bgra32-to-srgb", ...USED];
const CARRIED_SIZES = CARRIED.map((name) => statSync(`node_modules/rules-wasm-c-codecs/growing/${name}.wasm`).size);
const loopback = { host: "127.0.0.1", port: 0 };

const modulesIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".wasm"));
const sizesOfModules = (folder) => modulesIn(folder).map((name) => statSync(join(folder, name)).size);
const node = (...argv) => execFileSync(process.execPath, argv, { encoding: "utf8", stdio: "pipe" });

/** A folder from which no node_modules can be found. */
function farFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "bundle"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function checkSite(t, outDir) {
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src 'self'";
  const server = await vite8.preview({ logLevel: "silent", build: { outDir }, preview: { ...loopback, headers: { "Content-Security-Policy": policy } } });
  t.after(() => server.close());
  const page = await openPage(t, server.resolvedUrls.local[0]);
  assert.equal(await page.textContent("p"), SHOWN);
}

async function runWebpack(options) {
  const { errors, warnings } = (await promisify(webpack)(options)).toJson({ all: false, errors: true, warnings: true });
  assert.deepEqual([...errors, ...warnings], []);
}

for (const vite of [vite7, vite8]) {
  // Reported in jamsinclair/jSquash#20, jamsinclair/jSquash#34, polkadot-js/wasm#538.
  test(`a build of Vite ${vite.version} carries only what it imports, and runs in a page and a worker under a strict CSP`, async (t) => {
    const warnings = [];
    await vite.build({ customLogger: { ...vite.createLogger("silent"), warn: (text) => warnings.push(text), warnOnce: (text) => warnings.push(text) } });
    assert.deepEqual(warnings, []);
    assert.deepEqual(modulesIn("dist/assets").map((name) => name.slice(0, -"-12345678.wasm".length)).sort(), CARRIED);
    const { length } = readFileSync(`dist/assets/${readdirSync("dist/assets").find((name) => name.startsWith("app_worker"))}`);
    assert.ok(length < 13500, `a decoder, the colour stage and the runtime take ${length} bytes`);
    await checkSite(t, "dist");
  });

  test(`the development server of Vite ${vite.version} runs a page and a worker, and sends only their modules`, async (t) => {
    // A build sets this for the whole process.
    delete process.env.NODE_ENV;
    rmSync("node_modules/.vite", { recursive: true, force: true });
    const server = await vite.createServer({ logLevel: "silent", server: loopback });
    const fetched = new Set();
    server.httpServer.prependListener("request", ({ url }) => url.endsWith(".wasm") && fetched.add(url.split("/").pop().replace(".wasm", "")));
    await server.listen();
    t.after(() => server.close());
    t.after(() => delete process.env.NODE_ENV);
    const page = await openPage(t, server.resolvedUrls.local[0]);
    assert.equal(await page.textContent("p"), SHOWN);
    assert.ok(readdirSync("node_modules/.vite/deps").some((name) => name.startsWith("rules-wasm-c-codecs")), "the package was not pre-bundled");
    fetched.delete("shout");
    assert.deepEqual([...fetched].sort(), USED);
  });
}

test("webpack makes a page and a worker", async (t) => {
  const path = resolve("webpack-web");
  await runWebpack({ mode: "production", entry: "./app.js", output: { path, filename: "[name].js" } });
  assert.deepEqual(new Set(sizesOfModules(path)), new Set([...CARRIED_SIZES, statSync("libraries/shout.wasm").size]));
  writeFileSync(join(path, "index.html"), '<!doctype html><link rel="icon" href="icon.png"><script defer src="main.js"></script>');
  cpSync("samples/cutout.png", join(path, "icon.png"));
  await checkSite(t, path);
});

for (const mode of ["production", "development"]) {
  test(`webpack makes a program for Node, for ${mode}`, async (t) => {
    const path = farFolder(t);
    await runWebpack({ mode, target: "node", entry: "./program.js", output: { path } });
    if (mode === "production") assert.deepEqual(sizesOfModules(path).sort(), CARRIED_SIZES.toSorted());
    assert.equal(node(join(path, "main.js")), PRINTED);
  });
}

for (const [format, file] of Object.entries({ cjs: "main.cjs", esm: "main.mjs" })) {
  async function bundle(bundler, folder, options) {
    const outfile = join(folder, file);
    const { warnings } = await bundler.build({ entryPoints: ["program.js"], bundle: true, platform: "node", format, outfile, ...options });
    assert.deepEqual(warnings, []);
    return outfile;
  }

  test(`esbuild makes one ${format} file for Node, with only the modules that it uses`, async (t) => {
    const program = await bundle(esbuild, farFolder(t));
    assert.equal(node(program), PRINTED);
    const rest = statSync(program).size - (CARRIED_SIZES.reduce((sum, size) => sum + size) * 4) / 3;
    assert.ok(rest < 40000, `${rest} bytes are not those of the modules`);
  });

  test(`an esbuild that cannot import bytes takes sources in ${format}, or names the flag that it needs`, async (t) => {
    const program = await bundle(esbuild24, farFolder(t));
    assert.equal(node(program, "node_modules/rules-wasm-c-codecs/components"), PRINTED);
    assert.throws(() => node(program), ({ stderr }) => /^Error: cannot load .* --packages=external/m.test(stderr));
    // Not every Node that we support can require an ES module.
    if (format === "esm" || process.features.require_module) assert.equal(node(await bundle(esbuild24, "external", { packages: "external" })), PRINTED);
  });
}
