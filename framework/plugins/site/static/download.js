// Downloads what Python is made of. Pyodide's own loader hangs on a failed download, or reports it with no message.
const PATIENCE = 30_000; // ms without a byte
const TOTAL = 13.5e6; // bytes, roughly: a compressed response does not tell its size

async function bytesOf(url, cache, progress) {
  const controller = new AbortController();
  const wait = () => setTimeout(() => controller.abort(new Error("the download stalled")), PATIENCE);
  let timer = wait();
  try {
    const response = await fetch(url, { cache, signal: controller.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const chunks = [];
    for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; ) {
      clearTimeout(timer);
      timer = wait();
      chunks.push(read.value);
      progress(read.value.length);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } finally {
    clearTimeout(timer);
  }
}

// A zip file ends with a record that starts with "PK\5\6".
function zip(bytes) {
  if (!String.fromCharCode(...bytes.subarray(-1024)).includes("PK\x05\x06")) throw new Error("it is cut short");
  return new Blob([bytes]);
}

async function script(bytes) {
  const blob = new Blob([bytes], { type: "text/javascript" });
  await import(URL.createObjectURL(blob));
  return blob;
}

// Every file is checked, and kept in a form that can be posted to other workers. `again` goes round the browser's cache.
export async function download(indexURL, again, progress) {
  let received = 0;
  async function get(folder, name, check, cache = "default") {
    try {
      const count = (bytes) => progress(Math.min((received += bytes) / TOTAL, 1));
      return await check(await bytesOf(folder + name, again ? "reload" : cache, count));
    } catch (error) {
      throw new Error(`${name}: ${error.message}`);
    }
  }
  const [loader, glue, wasm, stdlib, lock, days] = await Promise.all([
    get(indexURL, "pyodide.mjs", script),
    get(indexURL, "pyodide.asm.mjs", script),
    get(indexURL, "pyodide.asm.wasm", (bytes) => WebAssembly.compile(bytes)),
    get(indexURL, "python_stdlib.zip", zip),
    get(indexURL, "pyodide-lock.json", (bytes) => JSON.parse(new TextDecoder().decode(bytes)), "no-cache"),
    get("", "python.zip", zip, "no-cache"),
  ]);
  return { indexURL, loader, glue, wasm, stdlib, lock, days };
}
