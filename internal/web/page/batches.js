// Batches: their progress, uploads, and reports.

import { call, json } from "./api.js";
import { $, bar, empty, h, show, table } from "./dom.js";
import { count, counted, elapsed } from "./words.js";

function progress(b) {
  const parts = [`${count(b.done)} of ${count(b.jobs)}`];
  if (b.degraded) parts.push(`${count(b.degraded)} degraded${b.provisional ? ` (${count(b.provisional)} provisional)` : ""}`);
  if (b.failed) parts.push(`${count(b.failed)} failed`);
  if (b.error || b.counting) parts.push(b.error ?? "still counting");
  return [bar([["model", b.done - b.degraded - b.failed], ["template", b.degraded], ["none", b.failed]], b.jobs), h("small", {}, parts.join(" · "))];
}

function actions(b) {
  const button = (action, text) => h("button", { "data-action": action, "data-batch": b.name }, text);
  const running = b.done < b.jobs || b.provisional > 0;
  return h("div", { class: "actions" },
    !b.counting && (running ? button("cancel", "Cancel") : b.degraded + b.failed > 0 && button("retry", "Retry")), button("report", "Report"));
}

export function drawBatches({ batches, total }, now) {
  const rows = batches.map((b) => [
    [h("b", {}, b.source), h("small", {}, `${b.name} · ${b.model} · ${elapsed(b.submitted, now)} ago`)], progress(b), actions(b),
  ]);
  show($("#batches"), rows.length ? table(["File", "Progress", ""], rows) : empty("No backlog has been submitted yet."),
    total > rows.length && rows.length < 1000 && h("button", { class: "link", "data-action": "more" }, `Show more of the ${count(total)}`));
}

function news({ batch, jobs, queued, notes = [] }) {
  const kept = jobs > queued ? `; ${count(jobs - queued)} already answered` : "";
  return [h("p", {}, `Batch ${batch}: ${counted(queued, "job")} queued${kept}.`), notes.map((note) => h("small", {}, note))];
}

export async function upload(file, form) {
  const options = [...new FormData(form)].filter(([name, value]) => name !== "file" && value);
  return news(await json(`batches?${new URLSearchParams([["name", file.name], ...options])}`, { method: "POST", body: file }));
}

export const retry = async (batch) => news(await json(`batches/${batch}/retry?degraded=true`, { method: "POST" }));

export async function cancel(batch) {
  await call(`batches/${batch}/cancel`, { method: "POST" });
  return h("p", {}, `Batch ${batch} is cancelled.`);
}

// A plain link could not carry the token.
export async function download(batch) {
  const format = $("#format").value, file = `${batch}-report.${format}`;
  const response = await call(`batches/${batch}/report?format=${format}`);
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  h("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return h("p", {}, `Downloaded ${file}.`);
}
