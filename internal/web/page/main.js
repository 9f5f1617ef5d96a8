// The refresh loop, and what each control does.

import { hasToken, json, keepToken } from "./api.js";
import { cancel, download, drawBatches, retry, upload } from "./batches.js";
import { drawCharts } from "./charts.js";
import { $, h, pill, show } from "./dom.js";
import { drawFleet } from "./fleet.js";
import { analyse, explain } from "./result.js";

let view, shownBatches = 5, locked = false, wake = () => {};

const look = (path) => json(path, { signal: AbortSignal.timeout(12000) });

async function refresh() {
  try {
    const [fleet, batches] = await Promise.all([look("fleet"), look(`batches?limit=${shownBatches}`).catch((error) => error)]);
    view = fleet;
    $("main").hidden = false;
    $("main").className = "";
    drawFleet(view);
    drawCharts(view);
    if (batches instanceof Error) show($("#batches"), h("p", { class: "error" }, batches.message));
    else drawBatches(batches, view.now);
  } catch (error) {
    locked = error.status === 401;
    $("main").hidden ||= locked;
    $("main").className = "stale";
    show($("#verdict"), !locked && pill("bad", error.message));
    show($("#link"), !locked && "Not live; trying again");
    show($("#login-error"), locked && hasToken() && "That is not this worker's token.");
  }
  $("#login").hidden = !locked;
}

// A page that is out of sight asks for nothing.
async function loop() {
  for (;;) {
    const next = new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, 1000);
    });
    if (!document.hidden && !locked) await refresh();
    await next;
  }
}

const latest = new WeakMap();

// attempt shows in box that work goes on, and then its outcome, unless later work has taken the box.
async function attempt(box, doing, work) {
  latest.set(box, work);
  box.replaceChildren(h("p", { class: "quiet" }, doing));
  const outcome = await work().catch((error) => h("p", { class: "error" }, error.message));
  if (latest.get(box) === work) show(box, outcome);
  wake();
}

function agreed(question, consequence, verb) {
  const dialog = $("#confirm");
  show($("#confirm h2"), question);
  show($("#confirm p"), consequence);
  show($("#go-ahead"), verb);
  $("#go-ahead").hidden = !verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

const consequences = {
  open: "No worker will call this model until you release it. Asks get a fallback at once, and queued jobs wait as in any outage.",
  closed: "Every worker will go on calling this model, however often it fails, until you release it.",
};

const lookUp = (batch, id) => attempt($("#found"), "Looking…", () => explain(batch, id, view));

const actions = {
  async force({ model, state }) {
    if (state !== "auto" && !(await agreed(`Force the breaker of ${model} ${state}?`, consequences[state], `Force ${state}`))) return;
    await json(`breakers/${model}`, { method: "PUT", body: JSON.stringify({ state }) })
      .catch((error) => agreed("The breaker was not changed", error.message));
    wake();
  },
  async cancel({ batch }) {
    if (await agreed(`Cancel batch ${batch}?`, "Its unanswered jobs end with no more model calls. Answers so far are kept.", "Cancel the batch")) {
      attempt($("#batch-news"), "Cancelling…", () => cancel(batch));
    }
  },
  retry: ({ batch }) => attempt($("#batch-news"), "Queueing…", () => retry(batch)),
  report: ({ batch }) => attempt($("#batch-news"), "Writing the report…", () => download(batch)),
  explain({ batch, id }) {
    const fields = $("#lookup").elements;
    [fields.batch.value, fields.job.value] = [batch, id];
    lookUp(batch, id);
  },
  more() {
    shownBatches = Math.min(1000, shownBatches * 4);
    wake();
  },
};

function onSubmit(selector, act) {
  $(selector).addEventListener("submit", (event) => {
    event.preventDefault();
    act(Object.fromEntries(new FormData(event.target)));
  });
}

function send(files) {
  const chosen = [...files], form = $("#upload");
  form.elements.file.value = ""; // so that the same file can be chosen again
  attempt($("#batch-news"), "Uploading…", async () => {
    const news = [];
    for (const file of chosen) news.push(await upload(file, form).catch((error) => h("p", { class: "error" }, error.message)));
    return news;
  });
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-action]")?.dataset;
  if (data) actions[data.action]({ ...data });
});
onSubmit("#login", ({ token }) => {
  keepToken(token.trim());
  locked = false;
  wake();
});
onSubmit("#try", ({ text, model }) => attempt($("#answer"), "Analysing…", () => analyse(text, model)));
onSubmit("#lookup", ({ batch, job }) => lookUp(batch.trim() || "default", job.trim()));
onSubmit("#upload", () => {});
$("#upload").elements.file.addEventListener("change", ({ target }) => send(target.files));

// A file dropped anywhere is taken, since a miss would make the browser leave the page for it.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("#drop").classList.toggle("over", name === "dragover");
    if (name !== "drop") return;
    $("#drop").scrollIntoView({ block: "center" });
    send(event.dataTransfer.files);
  });
}

const redraw = () => view && !locked && drawCharts(view);
$("#span").addEventListener("change", redraw);
addEventListener("resize", redraw);
document.addEventListener("visibilitychange", () => wake());
loop();
