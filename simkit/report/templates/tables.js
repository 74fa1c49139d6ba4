// Numbers sort highest first and words from A. A cell with no number goes last either way.
function sortBy(heading) {
  const numeric = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  const sign = descending ? -1 : 1;
  const body = heading.closest("table").tBodies[0];
  const column = heading.cellIndex;
  const ranked = numeric || [...body.rows].some((row) => row.cells[column].dataset.order);
  const compare = (a, b) => {
    if (!ranked) return sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    const [x, y] = [a.dataset.order, b.dataset.order];
    return (x === undefined) - (y === undefined) || sign * (x - y) || 0;
  };
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
  keepOneStop(body);
}

// A row matches by its own words, and by the text of any card that it names. If it has no verdict
// of its own, it matches by theirs.
function wordsOfRow(row) {
  const own = [...row.cells].map((cell) => cell.firstChild?.textContent ?? "");
  const names = [...row.querySelectorAll(".card")].map((name) => name.textContent);
  const named = names.map(row.querySelector(".badge") ? (name) => profiles.get(name).text : wordsOf);
  return plain([...own, ...named].join(" "));
}

function filterBy(input) {
  const body = input.closest(".table").querySelector("tbody");
  const [rows, typed, matches] = [[...body.rows], input.value.trim(), matcher(input.value)];
  for (const row of rows) row.hidden = !matches((row.words ??= wordsOfRow(row)));
  const [shown, all] = [rows.filter((row) => !row.hidden), rows].map((some) => some.length);
  const count = `${shown.toLocaleString("en")} of ${all.toLocaleString("en")} rows`;
  input.nextElementSibling.value = typed && `${count} match${shown === 1 ? "es" : ""} “${typed}”`;
  keepOneStop(body);
}

for (const table of document.querySelectorAll("table")) {
  const headings = [...table.tHead.rows[0].cells];
  // Where a table is too narrow for its columns, each cell shows its own heading.
  for (const row of table.tBodies[0].rows) {
    headings.forEach((heading, n) => (row.cells[n].dataset.label = heading.textContent));
  }
  for (const heading of headings.filter((cell) => cell.querySelector("[role=button]"))) {
    heading.addEventListener("click", () => sortBy(heading));
  }
}
for (const input of document.querySelectorAll(".filter input")) {
  input.addEventListener("input", () => filterBy(input));
}
