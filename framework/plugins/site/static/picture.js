// A day's picture and its slider. The SVG is shown as an image, so it runs no script and loads nothing.
import { hideError, showError } from "./errors.js";
import { $, setup } from "./page.js";
import { Interpreter, Stopped } from "./python.js";
import { commonEvents } from "./results.js";

const SLOW = 500; // ms before a frame says that it is being drawn
const FAILED = "The picture could not be drawn. The answers do not depend on it.";
const slider = $("#frame");
const image = $("#drawing");
let python, request, onBusy;
let drawing; // the call under way, if any

function blank() {
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  image.hidden = true;
  $("#caption").textContent = image.alt = "";
}

function fail(details, line = FAILED) {
  blank();
  hideError($("#picture-error"));
  showError($("#picture-error"), line, details);
  $("#picture").hidden = false;
}

function showFrame(frame, count, caption, svg) {
  if ($("#steps").hidden) Object.assign(slider, { max: count - 1, value: frame });
  $("#steps").hidden = count < 2;
  $("#picture").hidden = count < 1;
  hideError($("#picture-error"));
  blank();
  if (count < 1) return;
  Object.assign(image, { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), hidden: false });
  $("#caption").textContent = image.alt = caption;
}

function setDrawing(call) {
  drawing = call;
  $("#slow").hidden = true;
  onBusy?.(Boolean(call));
}

// One frame is drawn at a time, so that dragging the slider builds no queue. null is the last frame.
async function draw(frame) {
  if (drawing) return;
  const call = python.run({ ...request, frame });
  setDrawing(call);
  setTimeout(() => {
    if (drawing === call) $("#slow").hidden = $("#picture").hidden = false;
  }, SLOW);
  try {
    await call;
  } catch (error) {
    if (error instanceof Stopped) return;
    fail(error.message);
  }
  setDrawing(undefined);
  if (frame !== null && frame !== slider.valueAsNumber) draw(slider.valueAsNumber);
}

// `busy(bool)` hears when each frame starts and ends.
export function openPicture(input, busy) {
  request = { ...input, module: setup.module, picture: setup.picture, parts: [] };
  onBusy = busy;
  const fault = (parts, cause, details) => fail(details);
  python = new Interpreter(setup.pyodide, { ...commonEvents(), frame: showFrame, fault });
  draw(null);
}

// The slider still works afterwards, with a new interpreter.
export function stopDrawing() {
  if (!drawing) return;
  python.close();
  setDrawing(undefined);
  fail("", "The drawing was stopped.");
}

export function closePicture() {
  python?.close();
  setDrawing(undefined);
  python = onBusy = undefined;
  blank();
  hideError($("#picture-error"));
  $("#picture").hidden = $("#steps").hidden = true;
}

function step(by) {
  slider.valueAsNumber += by;
  draw(slider.valueAsNumber);
}

slider.oninput = () => draw(slider.valueAsNumber);
$("#back").onclick = () => step(-1);
$("#forward").onclick = () => step(1);
$("#stop-drawing").onclick = stopDrawing;
image.onerror = () => image.hasAttribute("src") && fail("draw did not return a valid SVG document.");
closePicture();
