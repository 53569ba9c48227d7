// What a file field says before its form is sent: that a file is too large, or has been lost.

import { say } from "./toast.js";

const MEGABYTE = 1024 * 1024;

function noteBeside(field, text) {
  field.parentElement.querySelector("[data-file-note]")?.remove();
  if (!text) return;
  const note = Object.assign(document.createElement("p"), { className: "small bad" });
  note.setAttribute("role", "alert");
  note.dataset.fileNote = "";
  field.after(note);
  note.textContent = text;
}

// The name of each chosen file, by its field's name.
export function chosenFiles(form) {
  const fields = [...form.querySelectorAll("[type=file]")].filter((field) => field.files.length);
  return Object.fromEntries(fields.map((field) => [field.name, field.files[0].name]));
}

// A page may not choose a file for its user, so it can only ask them to choose it again.
export function askAgainFor(form, files) {
  for (const [name, file] of Object.entries(files)) {
    const field = form.elements[name];
    if (!field || field.files.length) continue;
    field.closest("details")?.setAttribute("open", "");
    const request = `Choose “${file}” again: the browser did not keep it.`;
    noteBeside(field, request);
    say(request); // The field may be out of sight.
  }
}

document.addEventListener("change", ({ target: field }) => {
  if (field.type !== "file") return;
  const most = Number(field.dataset.maxMegabytes ?? Infinity);
  const size = (field.files[0]?.size ?? 0) / MEGABYTE;
  const refusal = size > most ? `This file is too large; the limit is ${most} MB.` : "";
  field.setCustomValidity(refusal);
  noteBeside(field, refusal);
});
