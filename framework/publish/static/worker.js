// Runs Python off the page's thread. Every message to the page is an event: [kind, ...details].
const ROOT = "/aoc";
const MOST_PRINTED = 20_000;
let python;
let printed = 0;

function relay(line) {
  if (printed < MOST_PRINTED) postMessage(["printed", line.slice(0, MOST_PRINTED)]);
  printed += line.length + 1;
}

async function load(indexURL) {
  const step = (done, what) => postMessage(["loading", done / 4, what]);
  step(0, "Loading Python…");
  const bundle = fetch("python.zip", { cache: "no-cache" });
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  step(1, "Downloading and starting Python (about 13 MB, once)…");
  const pyodide = await loadPyodide({ indexURL, stdout: relay, stderr: relay, stdin: () => null });
  step(3, "Loading the day…");
  pyodide.unpackArchive(await (await bundle).arrayBuffer(), "zip", { extractDir: ROOT });
  pyodide.runPython(`import sys; sys.path.append("${ROOT}/runner")`);
  return { pyodide, runner: pyodide.pyimport("_aoc_worker.browser") };
}

// Loads the package that a fault says is missing, and tells whether Pyodide had one.
async function supply(pyodide, message) {
  const name = /^ModuleNotFoundError: (?:No module named|The module) '(\w+)/m.exec(message)?.[1];
  if (!name) return false;
  postMessage(["loading", 3 / 4, `Looking for the package ${name}…`]);
  const quiet = { messageCallback() {}, errorCallback() {} };
  return (await pyodide.loadPackagesFromImports(`import ${name}`, quiet).catch(() => [])).length > 0;
}

async function solve({ pyodide, runner }, request) {
  let parts = request.parts;
  let failed = false;
  printed = 0;
  while (parts.length) {
    const imports = [];
    postMessage(["running"]);
    runner.solve(JSON.stringify({ ...request, parts }), (json) => {
      const event = JSON.parse(json);
      if (event[0] === "fault" && event[2].includes("ModuleNotFoundError")) return void imports.push(event);
      failed ||= event[0] === "fault";
      postMessage(event);
    });
    let supplied = false;
    for (const event of imports) supplied = (await supply(pyodide, event[2])) || supplied;
    parts = supplied ? imports.flatMap((event) => event[1]) : [];
    for (const event of supplied ? [] : imports) {
      failed = true;
      postMessage(event);
    }
  }
  if (request.picture && !failed) postMessage(JSON.parse(runner.open_picture(JSON.stringify(request))));
  postMessage(["done"]);
}

onmessage = async ({ data: { request, frame } }) => {
  request.root = `${ROOT}/workspace`;
  let loaded;
  try {
    loaded = await (python ??= load(new URL(request.pyodide, location.href).href));
    if (frame === undefined) await solve(loaded, request);
    else postMessage(JSON.parse(loaded.runner.draw(JSON.stringify(request), frame)));
  } catch (error) {
    const what = loaded
      ? "The browser's Python crashed. It has less stack and memory than `aoc run`."
      : "Python could not be loaded. Check your connection, and run again.";
    postMessage(["crashed", `${what}\n${error}`]);
  }
};
