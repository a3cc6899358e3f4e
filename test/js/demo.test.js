// The demo page in Chromium. With $SCREENSHOT, this also writes that picture.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { convert } from "rules-wasm-c-codecs/convert";
import * as jp2 from "rules-wasm-c-codecs/jp2";
import * as png from "rules-wasm-c-codecs/png";

import { draw, openPage } from "./browser.js";
import { difference, largeJpeg, LOOKS, sample } from "./pictures.js";

test("the demo", async (t) => {
  const server = spawn(process.env.DEMO_SERVER, ["-site=site"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const url = String(await once(server.stdout, "data")).trim();
  const page = await openPage(t, url);
  const large = await largeJpeg(4000, 3000);

  const idle = () => page.waitForSelector("#stage[aria-busy=false]");
  const start = (name, bytes) => page.setInputFiles("#file", { name, mimeType: "", buffer: Buffer.from(bytes) });
  const choose = (name, bytes = sample(name)) => start(name, bytes).then(idle);
  const pick = (label) => page.locator("#codecs").getByText(label, { exact: true }).click();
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
  /** What is on the screen, at fractions of the frame. */
  async function colourAt(x, y) {
    await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
    const box = await page.locator("#frame").boundingBox();
    const clip = { x: Math.floor(box.x + x * box.width), y: Math.floor(box.y + y * box.height), width: 1, height: 1 };
    return png.decode(await page.screenshot({ clip }));
  }
  const pixelOf = ({ width, height, data }, x, y) => ({ width: 1, height: 1, data: data.slice(4 * (Math.floor(y * height) * width + Math.floor(x * width))).slice(0, 4) });
  async function isInView(selector) {
    const { y, height } = await page.locator(selector).boundingBox();
    return y >= 0 && Math.floor(y + height) <= page.viewportSize().height;
  }
  /** Each of these starts from a new page. */
  const step = (name, body, size = { width: 1100, height: 600 }) =>
    t.test(name, async () => {
      await page.setViewportSize(size);
      await page.goto(url);
      await idle();
      await body();
    });

  await step("opens with a picture, converted in a worker under the CSP", async () => {
    assert.equal(await page.locator("[name=max_pixels]").count(), 0);
    await page.fill("[name=quality]", "75");
    await idle();
    assert.match(await page.innerText("#original-card"), /ridges\.png\s+[\d.]+ [kM]B\s+1200 × 900/);
    assert.match(await page.innerText("#result-card"), /WebP\s+[\d.]+ kB −\d+%\s+1200 × 900 · converted in [\d.]+ m?s/);
    assert.match(await page.workers()[0].evaluate(() => fetch("data:,").then(() => "allowed", String)), /Failed to fetch/);
    assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".wasm"))), []);
    await page.locator("[name=quality]").blur();
    await colourAt(0, 0);
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  });

  await step("downloads what Node makes of the same picture and settings", async () => {
    const file = sample("cutout.png");
    await drop("cutout.png");
    assert.deepEqual(await download(), ["cutout.webp", await convert(file, { to: "webp" })]);
    await pick("JPEG");
    await page.fill("[name=quality]", "40");
    await page.fill("[name=background_color_rgb]", "#0080ff");
    await page.check("[name=progressive]");
    assert.deepEqual(await download(), ["cutout.jpg", await convert(file, { to: "jpeg", quality: 40, background_color_rgb: 0x0080ff, progressive: true })]);
    await pick("PNG");
    await page.fill("[name=width]", "20");
    await page.fill("[name=height]", "20");
    await page.check("#cover");
    assert.deepEqual(await download(), ["cutout.png", await convert(file, { to: "png", width: 20, height: 20, fit: "cover" })]);
    assert.match(await page.innerText("#result-detail"), /^20 × 20/);
  });

  await step("shows JPEG 2000, which the browser cannot", async () => {
    await choose("lossy.j2k");
    const shown = await page.locator("#original").evaluate(async (image) => {
      await image.decode();
      const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.naturalWidth, image.naturalHeight).data;
    });
    assert.deepEqual(shown, (await jp2.decode(sample("lossy.j2k"))).data);
  });

  await step("shows both sides of a Display P3 JPEG as an <img> does", async () => {
    const file = LOOKS["display-p3.jpg"], shown = await draw(page, file);
    await choose("p3.jpg", file);
    for (const x of [0.25, 0.75]) assert.ok(difference(await colourAt(x, 0.25), pixelOf(shown, x, 0.25)) <= 3, `at ${x}`);
  });

  await step("says that one frame of an animation is used, and counts no saving", async () => {
    for (const name of ["two-frames.gif", "two-frames.png"]) {
      await choose(name, LOOKS[name]);
      assert.equal(await page.innerText("#notice"), `${name} has 2 frames. Only the first is used.`);
      assert.deepEqual([await page.isVisible("#change"), (await download())[0]], [false, "two-frames.webp"]);
    }
    await choose("cutout.png");
    assert.deepEqual([await page.isVisible("#notice"), await page.isVisible("#change")], [false, true]);
  });

  await step("forgets the chosen file, so that choosing it again is a change", async () => {
    await page.setInputFiles("#file", "samples/cutout.png");
    await drop("lossy.webp");
    assert.equal(await page.inputValue("#file"), "");
    await page.setInputFiles("#file", "samples/cutout.png");
    assert.equal((await download())[0], "cutout.webp");
  });

  await step("has controls that agree with the result after Back", async () => {
    await pick("JPEG");
    await page.fill("[name=width]", "100");
    await page.goto("about:blank");
    await page.goBack();
    await page.waitForLoadState("networkidle");
    await idle();
    assert.equal(await page.innerText("#result-name"), await page.innerText("#codecs label:has(:checked)"));
    assert.equal(parseInt(await page.innerText("#result-detail")), Number(await page.inputValue("[name=width]")) || 1200);
  });

  await step("shows that it is at work, and drops a long job for a new file", async () => {
    await pick("WebP lossless");
    await page.fill("[name=level]", "9");
    await start("large.jpg", large);
    assert.equal(await page.innerText("#status"), "Converting large.jpg…");
    await page.waitForSelector("#original[src]");
    const ended = once(page.workers()[0], "close");
    await start("cutout.png", sample("cutout.png"));
    assert.equal(await page.innerText("#original-name"), "cutout.png");
    await Promise.all([ended, idle()]);
    assert.deepEqual([(await download())[0], await page.isVisible("#status")], ["cutout.webp", false]);
  });

  await step("names a bad file and what to do, with no picture beside it", async () => {
    const huge = Buffer.from(sample("baseline.jpg"));
    huge.writeUInt32BE(0x7fff7fff, huge.indexOf("ffc0", 0, "hex") + 5);
    for (const [name, bytes, text] of [
      ["huge.jpg", huge, /^huge\.jpg is too large .* 100 megapixels\. Choose a smaller picture\.$/],
      ["<b>.txt", [1, 2, 3], /^<b>\.txt is no picture .* Choose a PNG, /],
      ["cut.jpg", large.subarray(0, 20000), /^cut\.jpg is cut short\. Download or copy it again\. Use what is there$/],
    ]) {
      await choose(name, bytes);
      assert.match((await page.innerText("#error")).trim(), text);
      assert.deepEqual([await page.getAttribute("#download", "href"), await page.isVisible("#original"), await page.isVisible("#result")], [null, false, false]);
    }
    await page.fill("[name=width]", "100");
    await page.click("#lenient");
    assert.deepEqual([(await download())[0], await page.isVisible("#error")], ["cut.webp", false]);
  });

  await step("keeps the picture and an error in view on a phone", async () => {
    await page.locator("[name=quality]").scrollIntoViewIfNeeded();
    await page.fill("[name=quality]", "30");
    assert.deepEqual([await isInView("[name=quality]"), await isInView("#frame")], [true, true]);
    await page.locator("#download").scrollIntoViewIfNeeded();
    await choose("bad.png", [1]);
    assert.equal(await isInView("#error"), true);
  }, { width: 375, height: 600 });

  await step("pans to every corner at actual pixels", async () => {
    await pick("JPEG");
    await choose("large.jpg", large);
    await page.check("#zoom");
    const view = await page.locator("#view").boundingBox();
    for (const [from, to] of [[100, 500], [500, 100]]) {
      for (let drag = 0; drag < 9; drag++) {
        await page.mouse.move(from, from);
        await page.mouse.down();
        await page.mouse.move(to, to);
        await page.mouse.up();
      }
      const { x, y, width, height } = await page.locator("#frame").boundingBox();
      assert.deepEqual([width, height], [4000, 3000]);
      assert.ok(to > from ? x === 0 && y === 0 : x + width <= view.width && y + height <= view.height, `the frame is at ${x}, ${y}`);
    }
  });

  await step("keeps each codec's settings", async () => {
    await page.fill("[name=quality]", "31");
    await pick("JPEG");
    assert.equal(await page.inputValue("[name=quality]"), "85");
    await pick("WebP");
    await choose("cutout.png");
    assert.equal(await page.inputValue("[name=quality]"), "31");
    assert.deepEqual((await download())[1], await convert(sample("cutout.png"), { to: "webp", quality: 31 }));
  });

  await step("names its sliders, and an arrow moves the divider visibly", async () => {
    for (const name of ["Quality", "Effort"]) assert.equal(await page.getByRole("slider", { name, exact: true }).count(), 1, name);
    const before = await page.locator("#divider").boundingBox();
    await page.getByRole("slider", { name: "Where the original ends" }).press("ArrowRight");
    assert.ok((await page.locator("#divider").boundingBox()).x - before.x > 20);
  });

  await step("shows black artwork on transparency", async () => {
    const data = Uint8Array.from({ length: 4 * 64 * 64 }, (_, at) => (at % 4 === 3 && at < 4 * 64 * 32 ? 255 : 0));
    await choose("logo.png", await png.encode({ width: 64, height: 64, data }));
    for (const x of [0.4, 0.6]) assert.ok(difference(await colourAt(x, 0.25), await colourAt(x, 0.7)) > 100);
  });
});
