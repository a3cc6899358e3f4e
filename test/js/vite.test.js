// The installed package, through Vite and then in Chromium.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { build, createLogger, createServer, preview } from "vite";

import { openPage } from "./browser.js";

writeFileSync("index.html", '<!doctype html><link rel="icon" href="samples/cutout.png?no-inline"><script type="module" src="app.js"></script>');
writeFileSync(
  "app.js",
  `import { encodeLossless } from "rules-wasm-c-codecs/webp/encodeLossless";
  import { render } from "./libraries/shout.js";

  const worker = new Worker(new URL("./app_worker.js", import.meta.url), { type: "module" });
  worker.onmessage = async ({ data }) => (document.body.innerHTML = "<p>" + (await render("done")) + " " + data);
  encodeLossless(new ImageData(Uint8ClampedArray.of(1, 2, 3, 4), 1)).then((file) => worker.postMessage(file));`,
);
writeFileSync(
  "app_worker.js",
  `import { decode } from "rules-wasm-c-codecs/webp/decode";

  onmessage = ({ data }) => decode(data).then((picture) => postMessage(picture.constructor.name + " " + picture.data));`,
);

const SHOWN = "DONE! ImageData 1,2,3,4";
const loopback = { host: "127.0.0.1", port: 0 };

test("C19: a bundle carries only what it imports, and runs in a page and a worker under a strict CSP", async (t) => {
  const warnings = [];
  await build({ customLogger: { ...createLogger("silent"), warn: (text) => warnings.push(text), warnOnce: (text) => warnings.push(text) } });
  assert.deepEqual(warnings, []);
  const assets = readdirSync("dist/assets");
  const modules = assets.filter((name) => name.endsWith(".wasm")).map((name) => name.slice(0, -"-12345678.wasm".length));
  assert.deepEqual(modules.sort(), ["bmp-bgra32-to-webp-lossless", "webp-to-bmp-bgra32"]);
  const { length } = readFileSync(`dist/assets/${assets.find((name) => name.startsWith("app_worker"))}`);
  assert.ok(length < 8000, `a decoder and the runtime take ${length} bytes`);

  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src 'self'";
  const server = await preview({ logLevel: "silent", preview: { ...loopback, headers: { "Content-Security-Policy": policy } } });
  t.after(() => server.close());
  const page = await openPage(t, server.resolvedUrls.local[0]);
  assert.equal(await page.textContent("p"), SHOWN);
});

test("the development server runs it with no settings", async (t) => {
  const server = await (await createServer({ logLevel: "silent", server: loopback })).listen();
  t.after(() => server.close());
  const page = await openPage(t, server.resolvedUrls.local[0]);
  assert.equal(await page.textContent("p"), SHOWN);
});
