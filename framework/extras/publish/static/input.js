// The input box and its parameters. The reader's own input is kept for as long as the tab is open, and only there.
import { $, all, setup } from "./page.js";

const LIMIT = 64 * 2 ** 20;
const KEY = `aoc ${location.pathname.replace(/index\.html$/, "")}`;
const box = $("#input");
const fields = all("#params input");
let fromExample = false; // the box holds an example, perhaps edited
let own; // the reader's last input, which an example does not replace
let replacing = false;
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

// An example's parameters would give a real input wrong answers, so they go with its text.
function replace(text) {
  const match = setup.examples.find((each) => hasText(each, text));
  if (match) showExample(match);
  else show({ text, params: fromExample ? {} : current().params, fromExample: false });
}

function changed() {
  const shown = example();
  const now = { ...current(), fromExample };
  // Playing with an example must not cost the reader a real input.
  if (!shown && (!fromExample || !own || own.fromExample)) own = now.text ? now : undefined;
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
}

function open(file) {
  if (refusal("", file.size)) return listener.refused(refusal("", file.size));
  const reader = new FileReader(); // it honours a UTF-8 or UTF-16 BOM
  reader.onload = () => (refusal(reader.result) ? listener.refused(refusal(reader.result)) : replace(reader.result));
  reader.onerror = () => listener.refused(`Cannot read ${file.name}.`);
  reader.readAsText(file);
}

// Pasted into an example, an input would mix with it and give believable answers.
function pasted(event, text) {
  if (!text || !isUntouched() || !event.cancelable) return;
  event.preventDefault();
  replace(text.replace(/\r\n?/g, "\n"));
}

export const lineCount = () => box.value.split("\n").length;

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
  box.onpaste = (event) => pasted(event, event.clipboardData.getData("text/plain"));
  box.ondrop = (event) => {
    if (!event.dataTransfer.files.length) pasted(event, event.dataTransfer.getData("text/plain"));
  };
  box.onbeforeinput = (event) => {
    // A phone's keyboard pastes by typing the whole text at once.
    if (event.inputType === "insertText" && event.data?.length > 1) pasted(event, event.data);
    replacing = event.inputType.startsWith("insert") && box.selectionEnd - box.selectionStart === box.value.length;
  };
  box.oninput = () => {
    if (replacing && fromExample) {
      fromExample = false;
      showParams({});
    }
    replacing = false;
    changed();
  };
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
