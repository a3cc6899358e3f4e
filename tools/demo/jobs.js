// Runs the newest job in a worker, and drops any other.

/** @import { Job, Reply } from "./worker.js" */

/** How long an outdated job may run in all. One that ends by then saves its worker, whose code is warm. */
const GRACE_MS = 200;

export class Jobs {
  #onReply;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {number | undefined} When the job at work began. */
  #began;
  /** @type {{job: Job, timer: ReturnType<typeof setTimeout>} | undefined} */
  #waiting;

  /** @param {(reply: Reply) => void} onReply Hears only of the newest job. */
  constructor(onReply) {
    this.#onReply = onReply;
  }

  /** @param {Job} job */
  run(job) {
    clearTimeout(this.#waiting?.timer);
    if (this.#began === undefined) return this.#start(job);
    this.#waiting = { job, timer: setTimeout(() => this.#restart(job), this.#began + GRACE_MS - performance.now()) };
  }

  /** @param {Job} job */
  #start(job) {
    clearTimeout(this.#waiting?.timer);
    this.#waiting = undefined;
    this.#began = performance.now();
    (this.#worker ??= this.#newWorker()).postMessage(job);
  }

  /** @param {Job} job */
  #restart(job) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#start(job);
  }

  #newWorker() {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#receive(data));
    worker.addEventListener("error", () => {
      if (worker !== this.#worker) return;
      this.#worker = undefined;
      this.#receive({ problem: { text: "The worker did not start. Serve this folder over HTTP." } });
    });
    return worker;
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if (!reply.opened) this.#began = undefined;
    if (!this.#waiting) this.#onReply(reply);
    else if (!reply.opened) this.#start(this.#waiting.job);
  }
}
