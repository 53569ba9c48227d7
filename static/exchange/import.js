// A faction with its pictures may be far larger than a spreadsheet, whose limit is told at once.

const SHEET_MEGABYTES = 1;
const field = document.getElementById("id_file");
const most = field.dataset.maxMegabytes;

field.addEventListener("change", () => {
  const isSheet = /\.(xlsx|csv|tsv)$/i.test(field.value);
  field.dataset.maxMegabytes = isSheet ? SHEET_MEGABYTES : most;
});
