// What every script of a day's page starts from.
export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const setup = JSON.parse($("#setup").textContent);

// A string among the children becomes text, never HTML.
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
