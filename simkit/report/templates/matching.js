// What the page knows of each name: its `text`, its `badges`, and any `sentences` about it.
const profiles = new Map(JSON.parse(document.getElementById("profiles").textContent));

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const badgesOf = (name) =>
  profiles.get(name).badges.map(([word, tone]) => make("span", `badge ${tone}`, word));

// People leave out accents and apostrophes, and their keyboards curl quotes and lengthen dashes.
const LETTERS = { ł: "l", ø: "o", đ: "d", ß: "ss", æ: "ae", œ: "oe" };
function plain(text) {
  return text
    .toLowerCase()
    .replace(/['‘’ʼ`´"“”]/g, "")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[łøđßæœ]/g, (letter) => LETTERS[letter])
    .replace(/[‐‑–—−]/g, "-")
    .replace(/[_:;]|,(?!\d)|-(?!\d)/g, " ");
}

// A test of whether a plain text has every word that was typed, in any order.
function matcher(typed) {
  const words = plain(typed).split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}

function wordsOf(name) {
  const { text, badges } = profiles.get(name);
  return [name, text, ...badges.map(([word]) => word)].join(" ");
}

// A list of names is one stop for the Tab key, and the arrows move within it.
const shownNames = (list) => [...list.querySelectorAll(".card")].filter((n) => !n.closest("[hidden]"));
function keepOneStop(list, stop = shownNames(list)[0]) {
  for (const name of list.querySelectorAll(".card")) name.tabIndex = name === stop ? 0 : -1;
}

document.addEventListener("keydown", (event) => {
  const name = event.target.closest(".card");
  const list = name?.closest("tbody, .tiers");
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (list && step && !event.altKey) {
    const names = shownNames(list);
    const next = names[names.indexOf(name) + step] ?? name;
    keepOneStop(list, next);
    next.focus();
    event.preventDefault();
  } else if (["Enter", " "].includes(event.key) && event.target.matches("[role=button]")) {
    event.target.click();
    event.preventDefault();
  }
});
for (const list of document.querySelectorAll("tbody, .tiers")) keepOneStop(list);
