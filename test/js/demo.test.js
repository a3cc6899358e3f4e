// The demo page in Chromium. With $SCREENSHOT, this also writes that picture.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as jp2 from "rules-wasm-c-codecs/jp2";
import * as jpeg from "rules-wasm-c-codecs/jpeg";
import * as png from "rules-wasm-c-codecs/png";
import * as webp from "rules-wasm-c-codecs/webp";

import { openPage } from "./browser.js";

const sample = (name) => readFileSync(`samples/${name}`);

test("the demo", async (t) => {
  const server = spawn(process.env.DEMO_SERVER, ["-site=site"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const url = String(await once(server.stdout, "data")).trim();
  const page = await openPage(t, url);

  const idle = () => page.waitForSelector("#stage[aria-busy=false]");
  async function drop(name, bytes = sample(name)) {
    await page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, [...bytes]]);
    await idle();
  }
  async function download() {
    await idle();
    const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    return [file.suggestedFilename(), new Uint8Array(readFileSync(await file.path()))];
  }
  const shown = (side) => page.locator(side).evaluate((canvas) => [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data]);

  await t.test("opens with a picture, converted in a worker under the CSP", async () => {
    await page.waitForSelector("#download[href]");
    assert.equal(await page.locator("[name=max_pixels]").count(), 0);
    await page.fill("[name=quality]", "75");
    await idle();
    assert.match(await page.innerText("#original-card"), /ridges\.png\s+[\d.]+ [kM]B\s+1200 × 900 · decoded in [\d.]+ m?s/);
    assert.match(await page.innerText("#result-card"), /WebP\s+[\d.]+ kB −\d+%\s+encoded in [\d.]+ m?s · decoded in [\d.]+ m?s/);
    assert.match(await page.workers()[0].evaluate(() => fetch("data:,").then(() => "allowed", String)), /Failed to fetch/);
    assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".wasm"))), []);
    await page.locator("[name=quality]").blur();
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  });

  await t.test("downloads what Node makes of the same picture and settings", async () => {
    await drop("cutout.png");
    const picture = await png.decode(sample("cutout.png"));
    assert.deepEqual(await download(), ["cutout.webp", await webp.encode(picture, { quality: 75 })]);
    await page.getByText("JPEG", { exact: true }).click();
    await page.fill("[name=quality]", "40");
    await page.fill("[name=background_color_rgb]", "#0080ff");
    await page.check("[name=progressive]");
    const expected = await jpeg.encode(picture, { quality: 40, background_color_rgb: 0x0080ff, progressive: true });
    assert.deepEqual(await download(), ["cutout.jpg", expected]);
    assert.deepEqual(await shown("#result"), [...(await jpeg.decode(expected)).data]);
  });

  await t.test("reads JPEG 2000 from the chooser, and BMP through the browser", async () => {
    await page.setInputFiles("#file", "samples/lossy.j2k");
    await idle();
    assert.deepEqual(await shown("#original"), [...(await jp2.decode(sample("lossy.j2k"))).data]);
    await drop("one-pixel.bmp");
    assert.match(await page.innerText("#original-detail"), /^1 × 1/);
  });

  await t.test("names a bad file, and goes on", async () => {
    await drop("cut.png", sample("cutout.png").subarray(0, 99));
    assert.match(await page.innerText("#error"), /rejected its input as malformed/);
    assert.equal(await page.getAttribute("#download", "href"), null);
    await drop("<b>.txt", [1, 2, 3]);
    assert.match(await page.innerText("#error"), /^<b>\.txt is no picture/);
    await drop("lossy.webp");
    assert.equal((await download())[0], "lossy.jpg");
    assert.equal(await page.isVisible("#error"), false);
  });
});
