// Shows what a run gives. Whatever comes from the day or the reader is set as text.
import { hideError } from "./errors.js";
import { $, element, setup } from "./page.js";

function duration(ns) {
  if (ns < 1e5) return "< 0.1 ms"; // browsers blur their clocks
  return ns < 1e9 ? `${(ns / 1e6).toFixed(1)} ms` : `${(ns / 1e9).toFixed(2)} s`;
}

export function showPart(part, text, style = "remark", ns = null) {
  const cell = $(`#part${part} .answer`);
  cell.textContent = text;
  cell.className = `answer ${style}`;
  delete cell.dataset.verdict;
  $(`#part${part} .time`).textContent = ns === null ? "" : duration(ns);
  return cell;
}

export function showAnswer(part, answer, ns, expected) {
  if (answer === null) return showPart(part, "not solved yet");
  const rows = answer.split("\n");
  const cell = showPart(part, answer, rows.length > 1 ? "picture" : "", ns);
  cell.style.setProperty("--columns", rows.reduce((most, row) => Math.max(most, row.length), 1));
  if (expected === answer) cell.dataset.verdict = "✔";
  else if (expected !== undefined && !expected.includes("\n")) cell.dataset.verdict = `✘ expected ${expected}`;
}

export function showStatus(text) {
  $("#loading").hidden = true;
  $("#status").textContent = text;
}

// The events that any interpreter may send, be it for a part or for the picture.
export function commonEvents() {
  const output = element("span");
  return {
    printed(text) {
      if (!output.isConnected) $("#printed pre").append(output);
      output.append(text);
      $("#printed").hidden = false;
    },
    again() {
      output.replaceChildren();
      $("#printed").hidden = !$("#printed pre").textContent;
    },
    parsed(ns) {
      $("#parse .time").textContent ||= duration(ns);
    },
    caveat(text) {
      if ($("#caveat").textContent.includes(text)) return;
      $("#caveat").append(Object.assign(element("p", text), { className: "warning" }));
      $("#caveat").hidden = false;
    },
  };
}

// `share` is null where the progress is not known.
export function showLoading(share, what) {
  if ($("#status").textContent !== what) $("#status").textContent = what;
  $("#loading").hidden = false;
  if (share === null) $("#loading").removeAttribute("value");
  else $("#loading").value = share;
}

export function clearResults() {
  for (const part of setup.parts) showPart(part, "");
  hideError($("#error"));
  $("#parse .time").textContent = $("#printed pre").textContent = $("#caveat").textContent = "";
  $("#printed").hidden = $("#caveat").hidden = $("#retry").hidden = true;
}
