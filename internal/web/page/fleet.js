// The live parts of the page: the verdict, the figures, the models and the workers.

import { $, bar, empty, facts, h, pill, show, table } from "./dom.js";
import { between, cause, clock, compact, count, counted, duration, elapsed, money, percent, plain, sum, tierNames, tiers } from "./words.js";

const states = { closed: ["good", "Closed"], half_open: ["warn", "Half-open"], open: ["bad", "Open"] };
const workerStates = { serving: ["good", "Serving"], idle: ["warn", "Starting or draining"], store_full: ["bad", "Store full"], gone: ["off", "Gone"] };

const results = (period) => sum(Object.values(period.tiers ?? {}));
const live = (view) => view.workers.filter((w) => w.state !== "gone");
const loads = (view, model) => live(view).filter((w) => Object.hasOwn(w.loads ?? {}, model)).map((w) => w.loads[model]);

function verdict(view) {
  const out = view.breakers.filter((b) => b.state !== "closed" && loads(view, b.model).length);
  const unserved = view.breakers.filter((b) => !loads(view, b.model).length && view.queues.some((q) => q.model === b.model && q.waiting));
  if (view.workers.some((w) => w.state === "store_full")) return ["bad", "The result store is full: model calls are stopped"];
  if (out.length) return ["bad", out.length === 1 ? `${out[0].model} is out of service` : `${out.length} models are out of service`];
  if (unserved.length) return ["warn", `Jobs wait for ${unserved[0].model}, which no worker serves`];
  if (!view.breakers.length) return ["warn", "No model is configured: offline rules answer"];
  return ["good", "Every breaker is closed"];
}

function figures(view) {
  const lately = view.periods.slice(-5), total = results(view.total);
  const oldest = Math.max(0, ...view.queues.map((q) => q.age_s));
  // The breakers' counts are about a second late.
  const spent = Math.max(sum(view.breakers, (b) => b.cost), view.total.cost ?? 0);
  const figure = (name, value, unit, ...more) =>
    h("div", { class: "card figure" }, h("h2", {}, name), h("p", {}, h("b", {}, value), unit && ` ${unit}`), more);
  const small = (text) => h("small", {}, text);
  show($("#figures"),
    figure("Throughput", count(sum(lately, results) / (lately.length * view.step_s)), "a second", small(`${counted(total, "result")} in 5 min`)),
    figure("Time to an answer", total ? duration(view.total.p50_s) : "–", total > 0 && "median",
      small(total ? `95% within ${duration(view.total.p95_s)}` : "no results in 5 min")),
    figure("Queued", count(sum(view.queues, (q) => q.waiting + q.held)), "unanswered",
      small(oldest ? `the oldest for ${duration(oldest)}` : "every queue is empty")),
    figure("Share by tier", total ? percent(view.total.tiers.model ?? 0, total) : "–", total > 0 && "from the model",
      bar(tiers.map((tier) => [tier, view.total.tiers?.[tier] ?? 0]), total)),
    figure("Spend", money(spent), "in all",
      small(`${money(view.total.cost ?? 0)} in 5 min · ${compact(sum(view.breakers, (b) => b.input_tokens + b.output_tokens))} tokens in all`)));
  show($("#tiers"), tiers.map((tier) =>
    h("li", {}, h("i", { class: tier }), tierNames[tier], view.total.tiers?.[tier] && h("b", {}, percent(view.total.tiers[tier], total)))));
}

// outlook says what happens next, and when.
function outlook(b, now) {
  const until = (time) => duration(Math.max(1, between(now, time)));
  const ahead = (time) => time && between(now, time) > 0;
  if (b.state === "closed") {
    const last = b.outages?.at(-1);
    return [
      b.forced && h("b", {}, "Held closed: failures will not open it. "),
      ahead(b.held_until) && h("b", {}, `The provider asks for a wait of ${until(b.held_until)}. `),
      last && h("span", { class: "quiet" },
        `${counted(b.opens, "outage")} so far. The latest began ${elapsed(last.start, now)} ago and lasted ${duration(last.lasted_ns / 1e9)}: ${cause(last.reason).toLowerCase()}.`),
    ];
  }
  const probe = ahead(b.retry_at) ? `Next probe in ${until(b.retry_at)}.` : "A probe is due.";
  return [
    h("b", { class: "countdown" }, b.forced ? "Held open until released." : b.state === "half_open" ? "Probing now." : probe), " ",
    b.draining ? "Fallbacks answer the queue." : `Queued jobs wait${ahead(b.drain_at) ? `; fallbacks take over in ${until(b.drain_at)}` : ""}.`,
  ];
}

const queueFacts = (q) => [[q.paused_ns ? "Paused" : "Queued", count(q.waiting + q.held)], ["Provisional", q.upgrades > 0 && count(q.upgrades)]];

const card = (tone, q, subtitle, label, ...body) =>
  h("article", { class: `card model-card ${tone}`, "data-model": q.model },
    h("div", { class: "head" }, h("h2", {}, q.model, h("small", {}, subtitle)), pill(tone, label)), body);

function modelCard(view, q, b) {
  const [tone, label] = states[b.state], calls = loads(view, b.model), held = b.forced ? b.state : "auto";
  const began = b.state === "closed" ? b.since : b.outages?.at(-1)?.start ?? b.since;
  const button = (state, text) =>
    h("button", { "data-action": "force", "data-model": b.model, "data-state": state, "aria-pressed": String(state === held) }, text);
  return card(calls.length ? tone : "off", q, b.provider_model, calls.length ? label : "No worker",
    h("div", { class: "story" },
      h("p", {}, cause(b.reason), h("span", { class: "quiet" }, ` · ${b.state === "closed" ? "closed" : "out"} for ${elapsed(began, view.now)}`)),
      b.detail && h("p", { class: "detail" }, b.detail),
      h("p", {}, outlook(b, view.now)),
      b.lessons && h("p", { class: "quiet" }, `Learned: ${b.lessons.join("; ")}.`)),
    facts("stats", [
      ...queueFacts(q), ["In flight", `${sum(calls, (c) => c.in_flight)} / ${sum(calls, (c) => c.limit)}`],
      ["Calls", compact(b.total_calls)], ["Failed", compact(b.failed_calls)], ["Spend", money(b.cost)],
    ]),
    h("div", { class: "switch", role: "group", "aria-label": `Breaker of ${b.model}` },
      button("auto", "Automatic"), button("open", "Force open"), button("closed", "Force closed")));
}

function models(view) {
  show($("#models"), view.queues.toSorted((a, b) => (b.model === "default") - (a.model === "default")).map((q) => {
    const breaker = view.breakers.find((b) => b.model === q.model);
    if (breaker) return modelCard(view, q, breaker);
    const story = q.steps ? `Its steps call ${q.steps.join(", ")}, each under its own breaker.`
      : view.breakers.length ? "No worker has served this queue with a model. Workers that have none answer it with offline rules."
      : "Offline rules answer every job, with the reason no_model. Add a model to the worker's config for full analyses.";
    return card("off", q, "", q.steps ? "Pipeline" : "No model", h("p", { class: "story" }, story), facts("stats", queueFacts(q)));
  }));
  for (const select of document.querySelectorAll("select.aliases")) {
    show(select, view.queues.map((q) => h("option", { selected: q.model === "default" && "" }, q.model)));
  }
}

function workers(view) {
  show($("#workers"), table(["Worker", "State", "In flight", "Results"], view.workers.map((w) => [
    [`${w.host} · ${w.pid}`, h("small", { title: w.version }, w.state === "gone" ? "no longer reports" : `up ${elapsed(w.started, view.now)}`, w.id === view.self && " · serves this page")],
    pill(...workerStates[w.state]), count(sum(Object.values(w.loads ?? {}), (l) => l.in_flight)), count(w.answered),
  ])));
}

function notes(view) {
  const rows = view.notes.slice(0, 5).map((n) => [
    clock(n.time), h("button", { class: "link", "data-action": "explain", "data-batch": n.batch, "data-id": n.id }, `${n.batch} / ${n.id}`),
    n.model, [h("i", { class: n.tier }), tierNames[n.tier]], n.reason ? plain(n.reason) : `waited ${duration(n.waited_ms / 1000)}`,
  ]);
  show($("#notes"), rows.length ? table(["Time", "Job", "Sent to", "Answered by", "Why"], rows) : empty("No job has waited or degraded since these workers started."));
}

export function drawFleet(view) {
  const [tone, text] = verdict(view);
  show($("#verdict"), pill(tone, text));
  show($("#link"), `${counted(live(view).length, "worker")} · live at ${clock(view.now)}`);
  document.title = tone === "bad" ? `${text} · reqfuse` : "reqfuse";
  figures(view);
  models(view);
  workers(view);
  notes(view);
}
