// Shows an error as text, in which each line that it names is a link: to the source, or else to the input.
import { lineCount, selectLine } from "./input.js";
import { all } from "./page.js";

const PLACE = /File "([^"\n]+)", line (\d+)|([\w./-]{1,200}\.py):(\d+)|\b[Ll]ine (\d+)/g;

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

export function showError(box, message) {
  box.hidden = false;
  if (box.textContent.includes(message)) return;
  if (box.textContent) box.append("\n\n");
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
}

export function hideError(box) {
  box.textContent = "";
  box.hidden = true;
}
