// Rewrites each time that the `when` filter wrote, in this device's own zone.

const DAY = { day: "numeric", month: "short" };
const HOUR = { hour: "2-digit", minute: "2-digit" };
const STYLES = {
  day: { ...DAY, year: "numeric" },
  time: { ...DAY, year: "numeric", ...HOUR },
  deadline: { weekday: "short", ...DAY, ...HOUR, timeZoneName: "short" },
};

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    const style = STYLES[time.dataset.style];
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

showLocalTimes();
document.addEventListener("htmx:afterSettle", showLocalTimes);
