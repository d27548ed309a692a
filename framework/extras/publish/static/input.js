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
let endsExample = false; // the edit under way pastes several lines into an example
let marked; // the selection that an error's link has made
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

function showSize() {
  const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  const lines = lineCount();
  $("#size").textContent = lines ? counted(lines, "line") : "Empty";
  if (lines === 1) $("#size").append(`, ${counted(box.value.trimEnd().length, "character")}`);
}

function changed() {
  const shown = example();
  const now = { ...current(), fromExample };
  // Playing with an example must not cost the reader a real input.
  if (!shown && (!fromExample || !own || own.fromExample)) own = now.text ? now : undefined;
  marked = undefined;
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
const selection = () => `${box.selectionStart}-${box.selectionEnd}`;

// Mixed with what the box holds, an input would give believable answers. So pasted text is taken for a whole input,
// unless it could be a piece of one line of the several that the reader is working on.
function isWholeInput(text) {
  if (!text.trim()) return false;
  const lines = linesOf(box.value);
  const couldBePiece = !/[\r\n]/.test(text) && lines.length > 1 && lines.some((line) => line.length >= text.length);
  return isUntouched() || !couldBePiece;
}

// Selects what the paste is to replace. The browser then makes the edit itself, so its own Undo takes that back.
function beforePaste(text) {
  const hasSelection = box.selectionStart !== box.selectionEnd;
  const mendsMarkedLine = linesOf(text).length === 1;
  endsExample = fromExample && linesOf(text).length > 1;
  if (hasSelection && (selection() !== marked || mendsMarkedLine)) return;
  if (isWholeInput(text)) box.select();
}

function beforeEdit({ inputType, data }) {
  // A phone's keyboard pastes by typing the whole text at once.
  if (inputType === "insertText" && data?.length > 1) {
    if (isUntouched() || data.includes("\n") || data.length > LONGEST_WORD) beforePaste(data);
  }
  const replacesAll = !(box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd)).trim();
  const changesState = replacesAll || endsExample || inputType.startsWith("history");
  if (changesState) earlier.set(box.value, { ...current(), fromExample });
  replaced = replacesAll && inputType.startsWith("insert") ? box.value : undefined;
}

function afterEdit({ inputType = "" }) {
  let state;
  if (replaced !== undefined) state = stateFor(box.value, replaced);
  else if (endsExample) state = stateFor(box.value, "");
  else if (inputType.startsWith("history")) state = earlier.get(box.value);
  if (state) {
    showParams(state.params);
    fromExample = state.fromExample;
  }
  if (replaced !== undefined && lineCount() > 1) {
    box.setSelectionRange(0, 0);
    requestAnimationFrame(() => box.scrollTo(0, 0)); // once the browser has scrolled to the end of the paste
  }
  replaced = undefined;
  endsExample = false;
  changed();
}

function dropped(event) {
  const text = event.dataTransfer.getData("text/plain");
  if (isDragging || event.dataTransfer.files.length || !isWholeInput(text)) return;
  event.preventDefault();
  replace(text.replace(/\r\n?/g, "\n"));
}

export function selectLine(number) {
  const lines = box.value.split("\n", number);
  const end = lines.join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end - lines.at(-1).length, end);
  marked = selection();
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
