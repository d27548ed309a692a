// The input box and its parameters. The reader's own input is kept for as long as the tab is open, and only there.
import { $, all, setup } from "./page.js";

const LIMIT = 64 * 2 ** 20;
const LONGEST_WORD = 30; // that a phone's keyboard may type at once. Anything longer is a paste.
const KEY = `aoc ${location.pathname.replace(/index\.html$/, "")}`;
const box = $("#input");
const fields = all("#params input");
let fromExample = false; // the box holds an example, perhaps edited
let own; // the reader's last input, which an example does not replace
const earlier = new Map(); // the state that went with each replaced text, for Undo and Redo
let replaced; // the text that the edit under way replaces as a whole
let pasting; // the edit under way is a paste: the choice that it takes, and the other one
let isDragging = false; // text within the box
let listener;

export function current() {
  const filled = fields.filter((field) => field.value.trim());
  return { text: box.value, params: Object.fromEntries(filled.map((field) => [field.name, field.value.trim()])) };
}

const hasText = (example, text) => example.text === text.replace(/\n+$/, "");
const isUntouched = () => setup.examples.some((example) => example.text === box.value);

// The example that is in the box, with its own parameters.
export function example() {
  const { text, params } = current();
  const sameParams = (each) => fields.every(({ name }) => each.params[name] === params[name]);
  return setup.examples.find((each) => hasText(each, text) && sameParams(each));
}

export function refusal(text, size = text.length) {
  if (size > LIMIT) return "The input is over the limit of 64 MiB.";
  return /[\0\ufffd]/.test(text) ? "The input is not plain text: save it as UTF-8." : undefined;
}

function showParams(params) {
  for (const field of fields) field.value = Object.hasOwn(params, field.name) ? params[field.name] : "";
}

function show(input) {
  box.value = input.text;
  box.setSelectionRange(0, 0);
  showParams(input.params);
  fromExample = input.fromExample;
  changed();
}

const showExample = ({ text, params }) => show({ text, params, fromExample: true });

// Parameters that were meant for one text would give another wrong answers, so they go with their text.
function stateFor(text, oldText) {
  const match = setup.examples.find((each) => hasText(each, text));
  if (match) return { text, params: match.params, fromExample: true };
  return { text, params: fromExample || oldText ? {} : current().params, fromExample: false };
}

const replace = (text) => show(stateFor(text, box.value));

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function showSize() {
  const lines = lineCount();
  $("#size").textContent = lines ? counted(lines, "line") : "Empty";
  if (lines === 1) $("#size").append(`, ${counted(box.value.trimEnd().length, "character")}`);
}

function changed() {
  const shown = example();
  const now = { ...current(), fromExample };
  // Playing with an example must not cost the reader a real input.
  if (!shown && (!fromExample || !own || own.fromExample)) own = now.text ? now : undefined;
  $("#pasted").hidden = true;
  showSize();
  $("#own").hidden = !own;
  $("#own").ariaPressed = !shown && own?.text === now.text;
  for (const button of all("[data-example]")) button.ariaPressed = setup.examples[button.dataset.example] === shown;
  try {
    sessionStorage.removeItem(KEY); // so that an input too large to keep does not bring an older one back
    sessionStorage.setItem(KEY, JSON.stringify({ own, now, example: setup.examples.indexOf(shown) }));
  } catch {
    // Storage is full or forbidden, and the page works without it.
  }
  listener.changed();
}

function restore() {
  let kept;
  try {
    kept = JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    // As above.
  }
  own = kept?.own;
  if (kept?.example === -1) show(kept.now);
  else if (setup.examples.length) showExample(setup.examples[kept?.example] ?? setup.examples[0]);
  else showSize();
}

function open(file) {
  if (refusal("", file.size)) return listener.refused(refusal("", file.size));
  const reader = new FileReader(); // it honours a UTF-8 or UTF-16 BOM
  reader.onload = () => (refusal(reader.result) ? listener.refused(refusal(reader.result)) : replace(reader.result));
  reader.onerror = () => listener.refused(`Cannot read ${file.name}.`);
  reader.readAsText(file);
}

const linesOf = (text) => (text.trim() ? text.trimEnd().split(/\r\n?|\n/) : []);
export const lineCount = () => linesOf(box.value).length;

// Mixed with what the box holds, an input would give believable answers. So pasted text is taken for a whole input,
// unless it could be a piece of one line of the several that the reader is working on.
function isWholeInput(text) {
  if (!text.trim()) return false;
  const lines = linesOf(box.value);
  const couldBePiece = !/[\r\n]/.test(text) && lines.length > 1 && lines.some((line) => line.length >= text.length);
  return isUntouched() || !couldBePiece;
}

// Returns the two things that a paste may mean: a whole input, or a piece that goes from `start` to `end`.
function choicesFor(text, start, end) {
  const pasted = text.replace(/\r\n?/g, "\n");
  const lines = linesOf(pasted).length;
  const subject = `Your paste of ${counted(lines, "line")}`;
  const whole = {
    state: stateFor(pasted, box.value),
    report: `${subject} is now the whole input.`,
    offer: "Make it the whole input instead",
  };
  const [head, tail] = [box.value.slice(0, start), box.value.slice(end)];
  if (!(head + tail).trim()) return { whole };

  let place = `at line ${head.split("\n").length.toLocaleString("en")}`;
  if (start !== end) place = `over the selection ${place}`;
  else if (!tail.trim()) place = "at the end";
  const mixed = head + pasted + tail;
  const endsExample = fromExample && lines > 1;
  const piece = {
    state: endsExample ? stateFor(mixed, "") : { ...current(), text: mixed, fromExample },
    report: `${subject} went into the earlier text, ${place}.`,
    offer: `Put it in the earlier text instead, ${place}`,
  };
  return { whole, piece };
}

// Only the reader knows which choice was meant. So say which was taken, and offer the other.
function reportPaste(taken, other) {
  $("#pasted").hidden = false;
  $("#pasted p").textContent = taken.report;
  const button = $("#pasted button");
  button.hidden = !other;
  button.textContent = other?.offer ?? "";
  button.onclick = () => {
    show(other.state);
    reportPaste(other, taken);
  };
}

// Selects what the paste is to replace. The browser then makes the edit itself, so its own Undo takes that back.
function beforePaste(text) {
  if (!isWholeInput(text)) return;
  const { whole, piece } = choicesFor(text, box.selectionStart, box.selectionEnd);
  const selected = box.value.slice(box.selectionStart, box.selectionEnd);
  const fitsSelection = linesOf(text).length > 1 ? selected.includes("\n") : selected !== "";
  if (piece && fitsSelection) {
    pasting = { taken: piece, other: whole };
  } else {
    pasting = { taken: whole, other: piece };
    box.select();
  }
}

function beforeEdit({ inputType, data }) {
  // A phone's keyboard pastes by typing the whole text at once.
  if (inputType === "insertText" && data?.length > 1) {
    if (isUntouched() || data.includes("\n") || data.length > LONGEST_WORD) beforePaste(data);
  }
  const replacesAll = !(box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd)).trim();
  const changesState = replacesAll || pasting || inputType.startsWith("history");
  if (changesState) earlier.set(box.value, { ...current(), fromExample });
  replaced = replacesAll && inputType.startsWith("insert") ? box.value : undefined;
}

function afterEdit({ inputType = "" }) {
  let state;
  if (pasting) state = pasting.taken.state;
  else if (replaced !== undefined) state = stateFor(box.value, replaced);
  else if (inputType.startsWith("history")) state = earlier.get(box.value);
  if (state) {
    showParams(state.params);
    fromExample = state.fromExample;
  }
  if (replaced !== undefined && lineCount() > 1) {
    box.setSelectionRange(0, 0);
    requestAnimationFrame(() => box.scrollTo(0, 0)); // once the browser has scrolled to the end of the paste
  }
  changed();
  if (pasting) reportPaste(pasting.taken, pasting.other);
  replaced = pasting = undefined;
}

function dropped(event) {
  const text = event.dataTransfer.getData("text/plain");
  if (isDragging || event.dataTransfer.files.length || !isWholeInput(text)) return;
  event.preventDefault();
  const { whole, piece } = choicesFor(text, box.value.length, box.value.length);
  show(whole.state);
  reportPaste(whole, piece);
}

export function selectLine(number) {
  const lines = box.value.split("\n", number);
  const end = lines.join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end - lines.at(-1).length, end);
  box.scrollTo(0, (number - 0.5) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2);
  box.scrollIntoView({ block: "center" });
}

// `to` has `changed()` and `refused(message)`.
export function listen(to) {
  listener = to;
  box.onpaste = (event) => beforePaste(event.clipboardData.getData("text/plain"));
  box.onbeforeinput = beforeEdit;
  box.oninput = afterEdit;
  box.ondragstart = () => (isDragging = true);
  box.ondragend = () => (isDragging = false);
  box.ondrop = dropped;
  for (const field of fields) field.oninput = changed;
  for (const button of all("[data-example]")) button.onclick = () => showExample(setup.examples[button.dataset.example]);
  $("#own").onclick = () => show(own);
  $("#open").onclick = () => $("#file").click();
  $("#file").onchange = ({ target }) => {
    if (target.files.length) open(target.files[0]);
    target.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  };
  restore();
}
