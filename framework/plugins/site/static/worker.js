// One interpreter, off the page's thread. Every message, in either direction, is [kind, ...details].
import { ROOT, boot, snapshot } from "./boot.js";
import { download } from "./download.js";

const MOST_PRINTED = 20_000;
const send = (...event) => postMessage(event);
let booting, lock, runner;
let printed = 0;

function output() {
  const decoder = new TextDecoder();
  return {
    write(bytes) {
      if (printed > MOST_PRINTED) return bytes.length;
      const text = decoder.decode(bytes, { stream: true });
      send("printed", text.slice(0, MOST_PRINTED - printed));
      if ((printed += text.length) > MOST_PRINTED) send("printed", "\n[Cut here: only 20,000 characters are shown.]\n");
      return bytes.length;
    },
  };
}

// The page ends this worker at once, so a day cannot go on with an empty read.
function refuseStdin() {
  send("crashed", "", "stdin");
  return null;
}

function crashed(error) {
  const said = `${error?.message ?? error}`;
  if (/call stack|too much recursion/i.test(said)) send("overflowed");
  else send("crashed", said, "crash");
}

// A promising call never settles after one. Reporting it first also keeps Pyodide's dump out of what the day printed.
function reportFatalErrors(api) {
  const original = api.fatal_error;
  api.fatal_error = (error) => {
    crashed(error);
    original(error);
  };
}

// The package that would mend a fault, if Pyodide has one that is not loaded yet.
function packageFor(message, loaded) {
  const name = /^ModuleNotFoundError: (?:No module named|The module) '(\w+)/m.exec(message)?.[1];
  const found = Object.values(lock.packages).find((each) => each.imports.includes(name))?.name;
  return loaded.includes(found) ? undefined : found;
}

async function loadPackages(pyodide, names) {
  const errors = [];
  send("loading", null, `Loading ${names.join(", ")}…`);
  await pyodide.loadPackage(names, { messageCallback() {}, errorCallback: (line) => errors.push(line) });
  if (errors.length) throw new Error(errors.join("\n"));
}

const orders = {
  async prepare(indexURL, again) {
    const kit = await download(indexURL, again, (share) => send("loading", share, "Downloading Python (about 13 MB, once)…"));
    send("loading", null, "Starting Python…");
    send("done", { ...kit, snapshot: await snapshot(kit) });
  },
  boot(kit) {
    lock = kit.lock;
    booting = boot(kit);
    booting.catch(() => {}); // reported when this interpreter is first used
  },
  async run(request, packages, deep) {
    const pyodide = await booting;
    if (!runner) {
      if (packages.length) await loadPackages(pyodide, packages);
      pyodide.setStdout(output());
      pyodide.setStderr(output());
      pyodide.setStdin({ stdin: refuseStdin });
      reportFatalErrors(pyodide._api);
      runner = pyodide.pyimport("_aoc_private.plugins.site.worker.browser");
      runner.start(ROOT, deep);
    }
    function relay(json) {
      const event = JSON.parse(json);
      const missing = event[0] === "fault" && packageFor(event[3], packages);
      postMessage(missing ? ["missing", missing] : event);
    }
    send("running");
    try {
      const details = [JSON.stringify({ ...request, root: ROOT }), relay];
      // Where the browser can switch stacks, such a call gets one that is twice the size of a worker's.
      await ("Suspending" in WebAssembly ? runner.handle.callPromising(...details) : runner.handle(...details));
      send("done");
    } catch (error) {
      crashed(error);
    }
  },
};

onmessageerror = () => (booting = Promise.reject(new Error("This browser would not pass on the compiled Python.")));
onmessage = async ({ data: [kind, ...details] }) => {
  try {
    await orders[kind](...details);
  } catch (error) {
    send("unloaded", `${error?.message ?? error}`);
  }
};
