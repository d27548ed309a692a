// Starts Pyodide in a worker from files that are already downloaded, and from a snapshot of its memory if there is one.
const HOME = "/aoc";
export const ROOT = `${HOME}/workspace`;

export async function boot(kit, options) {
  const { loadPyodide } = await import(URL.createObjectURL(kit.loader));
  const { default: createPyodideModule } = await import(URL.createObjectURL(kit.glue));
  // Pyodide takes no compiled module, and waits for ever if instantiation fails, so stand in for the two calls it makes.
  const realFetch = fetch;
  self.fetch = async (url, init) => (`${url}`.endsWith("pyodide.asm.wasm") ? new Response() : realFetch(url, init));
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(kit.wasm, imports).then((instance) => ({ instance, module: kit.wasm }), reject);
  });
  const loading = loadPyodide({
    indexURL: kit.indexURL,
    packageBaseUrl: kit.indexURL,
    stdLibURL: URL.createObjectURL(kit.stdlib),
    lockFileContents: kit.lock,
    createPyodideModule,
    _loadSnapshot: kit.snapshot && new Uint8Array(await kit.snapshot.arrayBuffer()),
    ...options,
  });
  const pyodide = await Promise.race([loading, failure]);
  pyodide.unpackArchive(await kit.days.arrayBuffer(), "zip", { extractDir: HOME }); // a snapshot holds no files
  if (!kit.snapshot) pyodide.runPython(`import sys; sys.path.append("${HOME}/runner"); import _aoc_private.plugins.site.worker.browser`);
  return pyodide;
}

// Restoring one is several times faster than starting Python. Pyodide calls the feature private, so it may be absent.
export async function snapshot(kit) {
  const pyodide = await boot(kit, { _makeSnapshot: true });
  try {
    return new Blob([pyodide.makeMemorySnapshot()]);
  } catch (error) {
    console.warn("Each part will start Python anew.", error);
  }
}
