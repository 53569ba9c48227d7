// Opens, filters and closes the list of traits. The form hears only of traits that are ticked.

const isSearchBox = (element) => element.matches(".trait-search > input");
const labelsOf = (search) => [...search.querySelectorAll("label")];

function open(search) {
  const words = search.firstElementChild.value.toLowerCase().split(/\s+/);
  for (const label of labelsOf(search)) {
    const text = `${label.parentElement.getAttribute("aria-label")} ${label.textContent}`;
    label.hidden = !words.every((word) => text.toLowerCase().includes(word));
  }
  search.classList.add("open");
  search.scrollIntoView({ block: "nearest" });
}

function close(search) {
  search.classList.remove("open");
  search.firstElementChild.value = "";
  for (const label of labelsOf(search)) label.hidden = false;
}

function closeAllBut(element) {
  for (const search of document.querySelectorAll(".trait-search.open")) {
    if (!search.contains(element)) close(search);
  }
}

// Enter adds the best match: a trait with that name, or else the first whose text has the words.
function addBestMatch(search) {
  const typed = search.firstElementChild.value.trim().toLowerCase();
  const matches = labelsOf(search).filter((label) => !label.hidden && !label.control.checked);
  const isNamed = (label) => label.querySelector("b").textContent.toLowerCase().startsWith(typed);
  if (typed) (matches.find(isNamed) ?? matches[0])?.click();
}

function step(search, by) {
  open(search);
  const shown = labelsOf(search).filter((label) => !label.hidden);
  const stops = [search.firstElementChild, ...shown.map((label) => label.control)];
  stops[stops.indexOf(document.activeElement) + by]?.focus();
}

for (const type of ["input", "change"]) {
  const keepFromForm = (event) => {
    if (!isSearchBox(event.target)) return;
    event.stopPropagation();
    if (type === "input") open(event.target.parentElement);
  };
  document.addEventListener(type, keepFromForm, { capture: true });
}

document.addEventListener("change", ({ target }) => {
  const search = target.closest(".trait-search");
  if (!search) return;
  // An unticked trait goes out of sight, and would take the keyboard's place with it.
  if (target.matches(":focus-visible") && !target.checked) search.firstElementChild.focus();
  close(search);
});

document.addEventListener("click", ({ target }) => {
  closeAllBut(target);
  if (isSearchBox(target)) open(target.parentElement);
});

document.addEventListener("keyup", ({ key, target }) => key === "Tab" && closeAllBut(target));

document.addEventListener("keydown", (event) => {
  const search = event.target.closest(".trait-search");
  const act = {
    ArrowDown: () => step(search, 1),
    ArrowUp: () => step(search, -1),
    Enter: () => (isSearchBox(event.target) ? addBestMatch(search) : event.target.click()),
    Escape: () => {
      search.firstElementChild.focus();
      close(search);
    },
  }[event.key];
  if (!search || !act) return;
  event.preventDefault();
  act();
});
