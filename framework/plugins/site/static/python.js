// Hands out interpreters. Each is a new worker, as each part is a new process under `aoc run`, so none shares any state.
const packages = new Set(); // that this page's days have turned out to need
let kit, spare;
let loadFailed = false;

// Python, or a package, could not be loaded. Another try may work.
export class LoadError extends Error {}
// The day took the interpreter down. The `cause` is one that errors.js knows.
export class Crash extends Error {}
export class Stopped extends Error {}

function newWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // A spare may fail while nobody is listening.
  worker.broken = new Promise((resolve) => {
    worker.onmessageerror = () => resolve(["unloaded", "This browser would not take the compiled Python."]);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(event.message ? ["crashed", event.message, "crash"] : ["unloaded", "worker.js"]);
    };
  });
  return worker;
}

function booted() {
  const worker = newWorker();
  worker.postMessage(["boot", kit]);
  return worker;
}

export class Interpreter {
  #worker;
  #abandon;
  #deep = false;

  // `events` has a function for each kind of event that the caller wants. "again" says that a call starts over.
  constructor(indexURL, events) {
    this.indexURL = new URL(indexURL, import.meta.url).href;
    this.events = events;
  }

  // Starts over in a new worker when the day turns out to need a package, or more stack.
  async run(request) {
    if (!kit) {
      this.events.loading?.(0, "Loading Python…");
      this.#worker = newWorker();
      [, kit] = await this.#order("prepare", this.indexURL, loadFailed);
      this.#discard();
    }
    for (;;) {
      if (!this.#worker) [this.#worker, spare] = [spare ?? booted(), undefined];
      const [ending, name] = await this.#order("run", request, [...packages], this.#deep);
      if (ending === "done") return;
      this.#discard();
      if (ending === "missing") packages.add(name);
      else if (this.#deep) throw new Crash("The browser's stack overflowed.", { cause: "recursion" });
      else this.#deep = true;
      this.events.again?.();
    }
  }

  close() {
    this.#discard();
    this.#abandon?.(new Stopped());
  }

  #discard() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  // Resolves to the event that ends the order.
  async #order(...order) {
    const worker = this.#worker;
    const ending = await new Promise((resolve, reject) => {
      this.#abandon = reject;
      worker.broken.then(resolve);
      worker.onmessage = ({ data }) => {
        const [kind, ...details] = data;
        if (kind === "running") spare ??= booted();
        if (["done", "missing", "overflowed", "crashed", "unloaded"].includes(kind)) resolve(data);
        else this.events[kind]?.(...details);
      };
      worker.postMessage(order);
    });
    const [kind, message, cause] = ending;
    if (kind !== "crashed" && kind !== "unloaded") return ending;
    this.#discard();
    if (kind === "crashed") throw new Crash(message, { cause });
    loadFailed = true;
    spare?.terminate();
    spare = undefined;
    throw new LoadError(message);
  }
}
