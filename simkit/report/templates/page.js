"use strict";

// Numbers sort highest first and words from A. A cell with no number goes last either way.
function sortBy(heading) {
  const numeric = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  const sign = descending ? -1 : 1;
  const compare = (a, b) => {
    if (!numeric) return sign * a.textContent.localeCompare(b.textContent);
    const [x, y] = [a.dataset.order, b.dataset.order];
    return (x === undefined) - (y === undefined) || sign * (x - y) || 0;
  };
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const body = heading.closest("table").tBodies[0];
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
}

function filterBy(input) {
  const wanted = input.value.trim().toLowerCase();
  for (const row of input.parentElement.querySelector("tbody").rows) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }
}

function showCardText(event) {
  const tip = document.getElementById("card-text");
  const card = event.target.closest(".card");
  tip.hidden = !card;
  if (!card) return;
  tip.textContent = card.dataset.text;
  const box = card.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  const below = box.bottom + tip.offsetHeight + 8 < window.innerHeight;
  tip.style.left = `${Math.max(8, Math.min(box.left, room))}px`;
  tip.style.top = `${below ? box.bottom + 6 : box.top - tip.offsetHeight - 6}px`;
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const input of document.querySelectorAll("input")) {
  input.addEventListener("input", () => filterBy(input));
}
document.addEventListener("mouseover", showCardText);
document.addEventListener("focusin", showCardText);
document.addEventListener("scroll", () => (document.getElementById("card-text").hidden = true), true);
