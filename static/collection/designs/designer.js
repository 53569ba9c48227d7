// What a design's fields do beyond htmx. Every listener is on the document, so that the fields
// work wherever they are swapped in.

import "./trait_search.js";

function announceChange(element) {
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-remove-weapon]")) return;
  target.closest(".weapon").remove();
  document.querySelector("#weapons + button").focus();
  announceChange(document.getElementById("weapons"));
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (detail.target?.id === "weapons") announceChange(target);
});

// The bill opens below the card, where most of it would be out of sight. Toggles do not bubble.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".proof > details[open]")) target.scrollIntoView({ block: "nearest" });
  },
  { capture: true },
);

async function thumbnail(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, 420 / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [picture.width * scale, picture.height * scale];
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/webp", 0.8).split(",")[1];
}

// Where a form is saved by a button, its card shows a chosen picture before that is uploaded.
document.addEventListener("change", async ({ target }) => {
  const fields = target.form?.elements;
  if (target.type !== "file" || !fields["try-thumbnail"]) return;
  const file = fields.picture.files[0] ?? fields.counter.files[0];
  // A file that is no picture gets no preview, and its error when the design is saved.
  fields["try-thumbnail"].value = await thumbnail(file).catch(() => "");
  announceChange(target.form);
});
