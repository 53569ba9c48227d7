// Hides a report's result before the page is first drawn, if the reader or their link asks for that.

document.documentElement.classList.toggle(
  "unspoilt",
  localStorage.getItem("hide-results") === "yes" || new URLSearchParams(location.search).has("unspoilt"),
);
