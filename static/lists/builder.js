// What the builder does beyond htmx: filling each seat's list from the options that all share.

const builder = document.getElementById("builder");

function fillSeats() {
  for (const list of builder.querySelectorAll(".crew select:not(:has(optgroup))")) {
    const role = list.form.elements.role.value;
    const options = document.getElementById(`choices-${role}`).content.cloneNode(true);
    const own = list.value && options.querySelector(`[value="${list.value}"]`);
    if (own) (own.parentNode.children.length > 1 ? own : own.parentNode).remove();
    list.append(options);
  }
}

document.addEventListener("htmx:afterSwap", fillSeats);
fillSeats();

function searchRoster(event) {
  const { form, value } = event.target;
  if (value !== "find") return;
  event.stopPropagation();
  const role = form.elements.role.value;
  form.reset();
  location.assign(form.getAttribute("hx-post").replace(/seat\/$/, `pilots/?role=${role}`));
}

builder.addEventListener("change", searchRoster, { capture: true });

builder.addEventListener("click", ({ target }) => {
  if (target.matches("[data-close]")) target.closest(".removed").remove();
});

// A refit names the part that was changed, since the rest of its form may be out of date.
builder.addEventListener("htmx:configRequest", ({ detail: { formData, triggeringEvent } }) => {
  const box = triggeringEvent?.target;
  if (box?.matches(".refit input")) formData.set("part", box.name);
});

// The last card must not show while the next is on its way.
builder.addEventListener("htmx:beforeRequest", ({ detail: { target } }) => {
  if (target.id === "offer-card") target.textContent = "…";
});

// A redraw can move the control that the keyboard is on out of sight, disable it or remove it.
let keyed = null;

builder.addEventListener("htmx:beforeSwap", () => {
  keyed = builder.querySelector(".ships :is(button, input):focus-visible, .removed :focus-visible");
});

document.addEventListener("htmx:afterSettle", () => {
  if (!keyed) return;
  if (document.activeElement === document.body) {
    const beside = document.getElementById(keyed.id)?.form.querySelector(":enabled");
    const undo = builder.querySelector(".removed button");
    (beside ?? undo ?? builder.querySelector(".ship:last-child .refit summary"))?.focus();
  }
  builder.querySelector(":focus")?.scrollIntoView({ block: "nearest" });
  keyed = null;
});
