// Headless Chromium, for pages on loopback.

import assert from "node:assert/strict";

import { chromium } from "playwright-core";

const FLAGS = ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"];

// Chromium cannot start its sandbox as root.
const chromiumSandbox = process.getuid?.() !== 0;

/**
 * Opens a page, and fails the test on any error in it, such as a breach of its CSP.
 * @param {import("node:test").TestContext} t
 * @param {string} url
 */
export async function openPage(t, url) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, chromiumSandbox, args: FLAGS });
  const page = await browser.newPage({ viewport: { width: 1100, height: 600 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

/**
 * Draws a file as an `<img>` shows it on an sRGB screen, or gives null.
 * @param {import("playwright-core").Page} page
 * @param {Uint8Array} file
 */
export const draw = (page, file) =>
  page.evaluate(async (text) => {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))])) });
    // `decode` refuses a cut file that the element shows.
    const { type } = await new Promise((resolve) => (image.onload = image.onerror = resolve));
    if (type === "error") return null;
    const { naturalWidth: width, naturalHeight: height } = image, context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    return { width, height, data: context.getImageData(0, 0, width, height).data };
  }, Buffer.from(file).toString("base64"));
