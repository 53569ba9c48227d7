// The round clock, the results grid, swaps in a preview, and the projector's turning pages.

const PAGE_SECONDS = 8;

// The server says how long is left, so a device whose own clock is wrong still agrees.
function tickClocks() {
  for (const clock of document.querySelectorAll(".clock[data-seconds]")) {
    clock.shownAt ??= Date.now();
    const passed = "running" in clock.dataset ? (Date.now() - clock.shownAt) / 1000 : 0;
    const left = Math.ceil(clock.dataset.seconds - passed);
    const size = Math.abs(left);
    const seconds = String(size % 60).padStart(2, "0");
    clock.textContent = `${left < 0 ? "+" : ""}${Math.floor(size / 60)}:${seconds}`;
    clock.classList.toggle("closing", left > 0 && left <= 300);
    clock.classList.toggle("over", left <= 0);
  }
}

// The page follows from the time, so that an update never sends a long list back to its top.
function turnPages() {
  for (const list of document.querySelectorAll("[data-pages]")) {
    const row = list.querySelector(".pairs > li, .ranks > li")?.getBoundingClientRect().height || 1;
    const step = Math.max(1, Math.floor(list.clientHeight / row)) * row;
    const pages = 1 + Math.max(0, Math.ceil((list.scrollHeight - list.clientHeight - 2) / step));
    const page = Math.floor(Date.now() / 1000 / PAGE_SECONDS) % pages;
    list.scrollTop = page * step;
    // Part of a row would show below each page, and above the last.
    const sliver = pages > 1 ? list.clientHeight - step : 0;
    list.style.clipPath = page === pages - 1 ? `inset(${sliver}px 0 0)` : `inset(0 0 ${sliver}px)`;
    const label = list.parentElement.querySelector("[data-page-number]");
    if (label) label.textContent = pages > 1 ? `· ${page + 1} of ${pages}` : "";
  }
}

function redraw() {
  tickClocks();
  turnPages();
}

redraw();
setInterval(redraw, 250);
document.addEventListener("htmx:afterSettle", redraw);

document.addEventListener("change", ({ target }) => {
  if (target.name === "swap" && target.form.querySelectorAll("[name=swap]:checked").length === 2) {
    document.getElementById("swap").click();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-full-screen]")) document.documentElement.requestFullscreen?.();
});

// An update from elsewhere leaves alone a row that the organiser is using.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target.matches(".htmx-request, :has([aria-expanded=true])")) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.matches("form.game")) htmx.trigger(document.body, "tapped");
  if (target.matches("[data-poll]")) document.body.classList.toggle("unheard", !detail.successful);
});

// A poll that fails is tried again, and needs no message each time.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.body.addEventListener(failure, (event) => {
    if (event.target.matches("[data-poll]")) event.stopPropagation();
  });
}
