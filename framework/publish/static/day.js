// A day's page. Whatever comes from the day or the reader is set as text, and its picture is shown as an image.
const LIMIT = 64 * 2 ** 20;
const $ = (selector) => document.querySelector(selector);
const setup = JSON.parse($("#setup").textContent);
let worker, request, example, ticker, drawing;

function duration(ns) {
  if (ns < 1e5) return "< 0.1 ms"; // browsers blur their clocks
  return ns < 1e9 ? `${(ns / 1e6).toFixed(1)} ms` : `${(ns / 1e9).toFixed(2)} s`;
}

function showPart(part, text, style = "", ns = null) {
  const cell = $(`#part${part} .answer`);
  cell.textContent = text;
  cell.className = `answer ${style}`;
  delete cell.dataset.verdict;
  $(`#part${part} .time`).textContent = ns === null ? "" : duration(ns);
  return cell;
}

function showError(message) {
  const box = $("#error");
  if (!box.textContent.includes(message)) box.textContent += (box.textContent && "\n\n") + message;
  box.hidden = false;
}

function finish(status) {
  const focused = document.activeElement === $("#stop");
  clearInterval(ticker);
  $("#status").textContent = status;
  $("#elapsed").textContent = "";
  $("#loading").hidden = $("#stop").disabled = true;
  if (focused) $("#run").focus();
  for (const part of setup.parts) if ($(`#part${part} .pending`)) showPart(part, "");
}

function stop(status) {
  worker?.terminate();
  worker = undefined;
  finish(status);
}

// Answers belong to one input and one solver, so they go as soon as either changes.
function clear() {
  if (!$("#stop").disabled) stop();
  finish("Ready.");
  for (const part of setup.parts) showPart(part, "");
  $("#parse .time").textContent = $("#error").textContent = $("#printed pre").textContent = "";
  $("#error").hidden = $("#printed").hidden = $("#picture").hidden = true;
}

// One frame is drawn at a time, so that dragging the slider builds no queue.
function drawFrame() {
  if (drawing) return;
  drawing = true;
  worker.postMessage({ request: { ...request, text: "" }, frame: $("#frame").valueAsNumber });
}

const events = {
  loading(share, what) {
    Object.assign($("#loading"), { hidden: false, value: share });
    $("#status").textContent = what;
  },
  running() {
    $("#loading").hidden = true;
    $("#status").textContent = "Running…";
  },
  parsed(ns) {
    $("#parse .time").textContent ||= duration(ns);
  },
  answer(part, answer, ns) {
    if (answer === null) return showPart(part, "not solved yet", "remark");
    const cell = showPart(part, answer, answer.includes("\n") ? "picture" : "", ns);
    const expected = example?.expected[part];
    if (expected === answer) cell.dataset.verdict = "✔";
    else if (expected !== undefined && !expected.includes("\n")) cell.dataset.verdict = `✘ expected ${expected}`;
  },
  fault(parts, message) {
    for (const part of parts) showPart(part, "failed", "remark");
    showError(message);
  },
  printed(line) {
    $("#printed pre").append(`${line}\n`);
    $("#printed").hidden = false;
  },
  frames(count) {
    if (count < 1) return;
    Object.assign($("#frame"), { max: count - 1, value: count - 1, hidden: count === 1 });
    $("#picture").hidden = drawing = false;
    drawFrame();
  },
  frame(frame, caption, svg) {
    URL.revokeObjectURL($("#drawing").src);
    $("#drawing").src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    $("#caption").textContent = $("#drawing").alt = caption;
    drawing = false;
    if (frame !== $("#frame").valueAsNumber && !$("#picture").hidden) drawFrame();
  },
  "no picture"(message) {
    drawing = false;
    showError(`The picture failed.\n${message}`);
  },
  done: () => finish("Done."),
  crashed(message) {
    stop("Failed.");
    $("#picture").hidden = true;
    showError(message);
  },
};

function refusal(size, text = "") {
  if (size > LIMIT) return "The input is over the limit of 64 MiB.";
  return /[\0\ufffd]/.test(text) ? "The input is not plain text: save it as UTF-8." : undefined;
}

function run() {
  clear();
  const text = $("#input").value;
  if (refusal(text.length, text)) return showError(refusal(text.length, text));
  example = setup.examples.find((each) => each.text === text.replace(/\n+$/, ""));
  request = { ...setup, text, module: $("#solver").value, params: example?.params ?? {}, parts: example?.parts ?? setup.parts };
  for (const part of setup.parts) {
    if (request.parts.includes(part)) showPart(part, "…", "remark pending");
    else showPart(part, "not for this example", "remark");
  }
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data: [kind, ...details] }) => events[kind]?.(...details);
    worker.onerror = () => events.crashed("Python could not be started in this browser.");
  }
  const start = performance.now();
  ticker = setInterval(() => ($("#elapsed").textContent = `${((performance.now() - start) / 1000).toFixed(1)} s`), 100);
  $("#stop").disabled = false;
  events.running();
  worker.postMessage({ request });
}

function fill(text) {
  clear();
  $("#input").value = text;
}

function open(file) {
  clear();
  if (refusal(file.size)) return showError(refusal(file.size));
  const reader = new FileReader(); // it honours a UTF-8 or UTF-16 BOM
  reader.onload = () => (refusal(0, reader.result) ? showError(refusal(0, reader.result)) : fill(reader.result));
  reader.onerror = () => showError(`Cannot read ${file.name}.`);
  reader.readAsText(file);
}

$("#run").onclick = run;
$("#stop").onclick = () => stop("Stopped.");
$("#open").onclick = () => $("#file").click();
$("#file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = "";
};
$("#input").oninput = clear;
$("#input").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
};
$("#frame").oninput = drawFrame;
$("#solver").onchange = ({ target }) => {
  clear();
  for (const part of document.querySelectorAll("[data-module]")) part.hidden = part.dataset.module !== target.value;
};
for (const button of document.querySelectorAll("[data-example]")) {
  button.onclick = () => fill(setup.examples[button.dataset.example].text);
}
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
};
fill(setup.examples[0]?.text ?? "");
