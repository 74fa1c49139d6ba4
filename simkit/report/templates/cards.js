const tip = document.getElementById("card-text");
const panel = document.getElementById("panel");
const namesOnPage = () => [...document.querySelectorAll("main .card")];

// A card's text, beside its name. It follows the name when the page scrolls.
let tipped = null;
let touched = false;

function showText(name) {
  tipped = name;
  tip.hidden = !name;
  if (!name) return;
  (name.closest("dialog") ?? document.body).append(tip);
  tip.textContent = profiles.get(name.textContent).text;
  const box = name.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  const below = box.bottom + tip.offsetHeight + 8 < window.innerHeight;
  tip.style.left = `${Math.max(8, Math.min(box.left, room))}px`;
  tip.style.top = `${below ? box.bottom + 6 : box.top - tip.offsetHeight - 6}px`;
}

document.addEventListener("pointerover", (event) => (touched = event.pointerType === "touch"));
document.addEventListener("mouseover", (event) => touched || showText(event.target.closest(".card")));
document.addEventListener("focusin", (event) => showText(event.target.closest(".card:focus-visible")));
document.addEventListener("scroll", () => showText(tipped), true);

// The panel: a card's text, what is said of it, and its rows from every table of the page.
function printed(name) {
  const lines = profiles.get(name).text.split("\n");
  return lines.map((line, n) => make("p", n ? "" : "kind", line));
}

function rowsIn(table, name) {
  const all = [...table.querySelector("tbody").rows];
  const place = (row) => [...row.cells].findIndex((cell) => isNamed(cell, name));
  const later = "bothWays" in table.dataset ? [] : all.filter((row) => place(row) > 0);
  return [all.filter((row) => place(row) === 0), later].flatMap((rows) => excerpt(table, rows, name));
}

const isNamed = (cell, name) => cell.querySelector(".card")?.textContent === name;

function excerpt(table, rows, name) {
  if (!rows.length) return [];
  const headings = [...table.querySelector("thead tr").cells];
  const kept = headings.map((_, n) => n).filter((n) => !rows.every((row) => isNamed(row.cells[n], name)));
  const title = [table.closest("[data-run]")?.dataset.run, table.querySelector("summary span").textContent];
  const heading = make("h3", "", title.filter(Boolean).join(": "));
  const copy = (row, n) => row.cells[n].cloneNode(true);
  if (rows.length === 1) {
    const filled = kept.filter((n) => rows[0].cells[n].textContent);
    const facts = filled.map((n) =>
      make("div", "", make("dt", "", headings[n].textContent), make("dd", "", ...copy(rows[0], n).childNodes)),
    );
    return [heading, make("dl", "headlines", ...facts)];
  }
  const top = make("tr", "", ...kept.map((n) => make("th", headings[n].className, headings[n].textContent)));
  const body = make("tbody", "", ...rows.map((row) => make("tr", "", ...kept.map((n) => copy(row, n)))));
  keepOneStop(body);
  const grid = make("table", kept.length > 3 ? "wide" : "", make("thead", "", top), body);
  return [heading, make("div", "table", make("div", "scroll", grid))];
}

function sectionOn(name) {
  const headings = [...document.querySelectorAll("section > :first-child")];
  const section = headings.find((heading) => heading.firstChild?.textContent.trim() === name)?.closest("section");
  if (!section) return [];
  const link = make("a", "", `Go to the section on ${name}`);
  link.href = `#${section.id}`;
  link.addEventListener("click", () => panel.close());
  return [make("p", "", link)];
}

function openPanel(name) {
  const title = make("h2", "", make("span", "", name), ...badgesOf(name));
  title.id = "panel-title";
  const close = make("button", "", "Close");
  close.addEventListener("click", () => panel.close());
  const sentences = profiles.get(name).sentences.map((sentence) => make("p", "", sentence));
  const tables = [...document.querySelectorAll("main .table")];
  const lead = [make("div", "printed", ...printed(name)), make("div", "words", ...sentences, ...sectionOn(name))];
  const known = make("div", "known", make("div", "lead", ...lead), ...tables.flatMap((table) => rowsIn(table, name)));
  panel.replaceChildren(make("header", "", title, close), known);
  if (!panel.open) panel.showModal();
  close.focus();
  panel.scrollTop = 0;
  showText(null);
}

document.addEventListener("click", (event) => {
  const name = event.target.closest(".card");
  if (name) openPanel(name.textContent);
  else if (event.target === panel) panel.close();
});
panel.addEventListener("close", () => showText(null));

// The search lists the names that match first, and then those whose text or verdict does.
const search = document.querySelector("#search input");
const found = document.getElementById("found");

function find() {
  const matches = matcher(search.value);
  const typed = plain(search.value).trim();
  const rank = (name) => (plain(name) !== typed) + !plain(name).startsWith(typed) + !matches(plain(name));
  const names = [...profiles.keys()].filter((name) => matches(plain(wordsOf(name))));
  names.sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  const items = names.map((name) => {
    const button = make("button", "", make("span", "", name), ...badgesOf(name));
    button.addEventListener("click", () => openPanel(name));
    return make("li", "", button);
  });
  found.querySelector("ul").replaceChildren(...items);
  found.querySelector("output").value = `Found ${names.length} of ${profiles.size}`;
  found.hidden = !typed;
}

search?.addEventListener("input", find);
search?.addEventListener("click", find);
search?.parentElement.addEventListener("keydown", (event) => {
  const stops = [search, ...(found.hidden ? [] : found.querySelectorAll("button"))];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === search) stops[1]?.click();
  else if (event.key === "Escape" && !found.hidden) [search.focus(), (found.hidden = true)];
  else return;
  event.preventDefault();
});
document.addEventListener("pointerdown", (event) => {
  if (found && !event.target.closest("#search, dialog")) found.hidden = true;
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") showText(null);
  if (event.key === "/" && search && !event.target.matches("[type=search]")) {
    panel.close();
    search.focus();
    search.select();
    event.preventDefault();
  }
});

// Paper has no pointer, so it gets the text of every name at the end.
const named = [...new Set(namesOnPage().map((name) => name.textContent))].sort((a, b) => a.localeCompare(b));
if (named.length) {
  const entries = named.map((name) => make("div", "", make("b", "", name), ...printed(name)));
  document.body.append(make("div", "appendix", make("h2", "heading", "Printed text"), make("div", "", ...entries)));
}
