// What the designer does beyond htmx: removing a weapon, and previewing a picture before upload.

const form = document.getElementById("editor");
const refresh = () => form.dispatchEvent(new Event("input"));

form.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-remove-weapon]")) return;
  target.closest(".weapon").remove();
  document.querySelector("#weapons + button").focus();
  refresh();
});

document.getElementById("weapons").addEventListener("htmx:afterSettle", refresh);

async function thumbnail(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, 420 / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [picture.width * scale, picture.height * scale];
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/webp", 0.8).split(",")[1];
}

form.elements.picture.addEventListener("change", async ({ target }) => {
  // A file that is no picture gets no preview, and its error when the design is saved.
  form.elements["try-thumbnail"].value = await thumbnail(target.files[0]).catch(() => "");
  refresh();
});
