// A contender's side of the race: one lap for each line of standard input, answered in JSON.

import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

// The process's own peak would count what it inherits from its parent.
const peakMiB = () => Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]) / 1024;

/**
 * @param {() => Promise<Uint8Array>} convert
 * @param {number} loading The milliseconds that count towards the first lap.
 * @param {string} outputPath Where the first result goes, after the clock has stopped.
 */
export function runLaps(convert, loading, outputPath) {
  const before = peakMiB(), orders = createInterface({ input: process.stdin });
  orders.on("line", async () => {
    const start = performance.now();
    const output = await convert();
    const milliseconds = performance.now() - start + loading, grownMiB = peakMiB() - before;
    if (loading) writeFileSync(outputPath, output);
    loading = 0;
    console.log(JSON.stringify({ milliseconds, grownMiB }));
  });
  // A peer's threads would keep the process alive.
  orders.on("close", () => process.exit());
}
