// A day's page: runs the parts in turn, and then the picture.
import { advice, showError } from "./errors.js";
import * as input from "./input.js";
import { $, all, setup } from "./page.js";
import { closePicture, openPicture, stopDrawing } from "./picture.js";
import { Crash, Interpreter, LoadError, Stopped } from "./python.js";
import { clearResults, commonEvents, showAnswer, showLoading, showPart, showStatus } from "./results.js";

let python, ticker;

function setBusy(busy) {
  if (!busy && document.activeElement === $("#stop")) $("#run").focus();
  $("#stop").disabled = !busy;
}

function finish(status) {
  python?.close();
  clearInterval(ticker);
  $("#elapsed").textContent = "";
  showStatus(status);
  setBusy(false);
  for (const part of setup.parts) if ($(`#part${part} .pending`)) showPart(part, "");
}

// Answers belong to one input and one solver, so they go as soon as either changes.
function clear() {
  finish("Ready.");
  closePicture();
  clearResults();
}

function refuse(message) {
  clear();
  showError($("#error"), message);
  $("#results").scrollIntoView({ block: "nearest" });
}

// Resolves to the parts that failed. An interpreter answers as many parts as need no fresh start.
async function solve(request, parts, expected) {
  const open = new Set(parts);
  const failed = new Set();
  function fault(these, cause, details) {
    for (const part of these.filter((part) => open.delete(part))) {
      failed.add(part);
      showPart(part, "failed");
    }
    if (cause === "params") showError($("#error"), details);
    else showError($("#error"), advice(cause), details);
  }
  while (open.size) {
    let begun = [...open];
    python = new Interpreter(setup.pyodide, {
      ...commonEvents(),
      loading: showLoading,
      running: () => showStatus("Running…"),
      begin: (these) => (begun = these),
      answer: (part, answer, ns) => open.delete(part) && showAnswer(part, answer, ns, expected[part]),
      fault,
    });
    try {
      await python.run({ ...request, parts: [...open] });
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      fault(begun, error.cause, error.message);
    }
    python.close();
  }
  return [...failed];
}

async function run() {
  const { year, day, importFolders } = setup;
  const request = { year, day, importFolders, module: $("#solver").value, ...input.current() };
  if (!request.text.trim() && !input.example()) return refuse("The box is empty. Paste your input, and press Run.");
  if (input.refusal(request.text)) return refuse(input.refusal(request.text));
  clear();
  const { parts = setup.parts, expected = {} } = input.example() ?? {};
  for (const part of setup.parts) {
    if (parts.includes(part)) showPart(part, "…", "remark pending");
    else showPart(part, "not for this example");
  }
  const start = performance.now();
  ticker = setInterval(() => ($("#elapsed").textContent = `${((performance.now() - start) / 1000).toFixed(1)} s`), 100);
  setBusy(true);
  showStatus("Running…");
  $("#results").scrollIntoView({ block: "nearest" });
  try {
    const failed = await solve(request, parts, expected);
    if (failed.length === parts.length) return finish("Failed.");
    if (failed.length) finish(`Part ${failed[0]} failed.`);
    else finish($("#caveat").hidden ? "Done." : "Done, with a warning.");
    if (setup.picture) openPicture(request, setBusy);
  } catch (error) {
    if (error instanceof Stopped) return;
    finish("Failed.");
    showError($("#error"), advice(error instanceof LoadError ? "load" : "crash"), error.message);
    $("#retry").hidden = !(error instanceof LoadError);
  }
}

$("#run").onclick = $("#retry").onclick = run;
$("#stop").onclick = () => {
  stopDrawing();
  finish("Stopped.");
};
$(".try").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
};
$("#solver").onchange = ({ target }) => {
  clear();
  for (const part of all("[data-module]")) part.hidden = part.dataset.module !== target.value;
};
input.listen({ changed: clear, refused: refuse });
