// Shows an error: a line for the reader, and the details beneath it, folded if they are a traceback.
// In the details, each line that they name is a link: to the source, or else to the input.
import { example, lineCount, selectLine } from "./input.js";
import { all, element, setup } from "./page.js";

const PLACE = /File "([^"\n]+)", line (\d+)|([\w./-]{1,200}\.py):(\d+)|\b[Ll]ine (\d+)/g;
const CHECK = `Check that the box holds all of your input for ${setup.year} day ${setup.day}, and nothing else.`;
const AT_HOME = "To get your answers, run its source with Python on your own computer.";
const TELL = "Please tell the author.";

// For each cause of a failure: what happened, and what to try. No input can mend these.
const OF_THE_PAGE = {
  load: ["Python could not be loaded", "Check your connection, and try again."],
  import: ["this day fails before it reads any input", TELL],
  module: ["this day needs a module that this page does not have", TELL],
  file: ["this day needs a file that is not published", TELL],
  processes: ["this day needs several processes, which a browser lacks", AT_HOME],
  threads: ["this day needs threads, which a browser lacks", AT_HOME],
  stdin: ["this day reads stdin or needs a keyboard, which a page lacks", AT_HOME],
};
// A wrong input can cause these. The advice is for a reader whose input is right.
const OF_THE_INPUT = {
  parse: ["this day could not read it", "If so, please tell the author."],
  solve: ["this day failed on it", "If so, please tell the author."],
  missed: ["this day failed, though it also missed a module or a file", "If so, please tell the author."],
  memory: ["this day needs more memory than the browser gives", "If so, run the source on your own computer."],
  recursion: ["this day recurses deeper than the browser allows", "If so, run the source on your own computer."],
  crash: ["the browser's Python ended before the day did", "If so, run the source on your own computer."],
};

// The line for the reader: whether their input may be the cause, and what to try.
export function advice(cause) {
  if (cause in OF_THE_PAGE) return `Your input is not the cause: ${OF_THE_PAGE[cause].join(". ")}`;
  if (example()) return `This day fails here on its own example, so you did nothing wrong. ${TELL}`;
  const [what, otherwise] = OF_THE_INPUT[cause];
  return `Your input may be the cause: ${what}. ${CHECK} ${otherwise}`;
}

function showSource(line) {
  for (const other of all(".named")) other.classList.remove("named");
  line.classList.add("named");
  line.closest("details")?.setAttribute("open", "");
  line.parentElement.focus({ preventScroll: true });
  line.scrollIntoView({ block: "center" });
  line.parentElement.scrollLeft = 0;
}

// What a click on this match should do, if the place is on the page.
function leadOf([, quoted, quotedLine, bare, bareLine, inputLine]) {
  if (inputLine) return inputLine > 0 && inputLine <= lineCount() && (() => selectLine(+inputLine));
  const code = all("section:not([hidden]) .code").find((each) => each.dataset.file === (quoted ?? bare));
  const line = code?.children[(quotedLine ?? bareLine) - 1];
  return line && (() => showSource(line));
}

// Both parts often fail alike, so nothing is shown twice.
export function showError(box, line, details = "") {
  box.hidden = false;
  let paragraph = [...box.querySelectorAll("p")].find((each) => each.textContent === line);
  if (!paragraph) paragraph = box.appendChild(element("p", line));
  if (!details || box.textContent.includes(details)) return;
  if (!paragraph.nextElementSibling?.matches("details")) paragraph.after(element("details", element("summary", "Details")));
  const fold = paragraph.nextElementSibling;
  fold.append(withLinks(details));
  fold.open = !fold.textContent.includes('File "'); // a plain message, such as "line 4 has no digit", is for the reader
}

function withLinks(message) {
  const box = element("pre");
  let at = 0;
  for (const match of message.matchAll(PLACE)) {
    const lead = leadOf(match);
    if (!lead) continue;
    const link = Object.assign(document.createElement("a"), { href: "#", textContent: match[0] });
    link.onclick = (event) => {
      event.preventDefault();
      lead();
    };
    box.append(message.slice(at, match.index), link);
    at = match.index + match[0].length;
  }
  box.append(message.slice(at));
  return box;
}

export function hideError(box) {
  box.textContent = "";
  box.hidden = true;
}
