// Runs before the first paint, so that neither the wrong theme nor a hidden result ever flashes.
document.documentElement.classList.toggle("unspoilt", new URLSearchParams(location.search).has("unspoilt"));
try {
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;
  if (localStorage.getItem("hide-results") === "yes") document.documentElement.classList.add("unspoilt");
} catch {
  // Storage is blocked: follow the system's theme, and show results.
}
