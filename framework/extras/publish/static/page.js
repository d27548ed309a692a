// What every script of a day's page starts from.
export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const setup = JSON.parse($("#setup").textContent);
