// One job: trying a requirement, and explaining a result.

import { json, Refusal } from "./api.js";
import { facts, h, pill } from "./dom.js";
import { cause, clock, counted, duration, money, plain } from "./words.js";

const statuses = { ok: ["good", "OK"], degraded: ["warn", "Degraded"], failed: ["bad", "Failed"] };

const list = (items) => items?.length > 0 && h("ul", {}, items.map((item) => h("li", {}, item)));

function source(r) {
  const model = `${r.model}${r.provider_model ? ` (${r.provider_model})` : ""}`;
  return { model: `by ${model}`, backup: `by the backup ${model}`, cache: "from the cache", template: "by offline rules" }[r.tier];
}

function analysis(a) {
  const type = { both: ["functional", "quality"], none: [] }[a.type] ?? [a.type];
  const tags = [a.kind, ...type, ...a.qualities ?? [], `domain: ${a.domain}`, `wording ${a.score}/100`];
  return [
    h("p", { class: "tags" }, tags.map((tag) => h("span", {}, plain(tag)))),
    facts("facts", [
      ["Functions", list(a.functions)], ["Users", list(a.users)], ["Scenarios", list(a.scenarios)],
      ["Suggested", list(a.suggested)], ["Questions", list(a.questions)],
      ["Wording", list(a.findings?.map((f) => [f.words && h("mark", {}, f.words), " ", f.hint]))],
    ]),
    a.outline && h("details", {}, h("summary", {}, "Draft document"), h("pre", {}, a.outline)),
  ];
}

// outagesMet lists the outages of a job's models between its queueing and its result.
function outagesMet(r, { queued, stored }, view) {
  const alias = r.job?.model ?? r.model, to = Date.parse(stored), from = queued ? Date.parse(queued) : to - r.duration_ms;
  const models = view.queues.find((q) => q.model === alias)?.steps ?? [alias, ...(r.steps ?? []).map((s) => s.model)];
  return view.breakers.filter((b) => models.includes(b.model)).flatMap((b) => (b.outages ?? [])
    .filter((o) => Date.parse(o.start) <= to && (!o.lasted_ns || Date.parse(o.start) + o.lasted_ns / 1e6 >= from))
    .map((o) => `${b.model} was out from ${clock(o.start)} ${o.lasted_ns ? `for ${duration(o.lasted_ns / 1e9)}` : "and still is"}: ${cause(o.reason).toLowerCase()}`));
}

const history = (r, timing, view) => facts("facts", [
  ["Requirement", r.job?.text],
  ["Reason", r.reason && plain(r.reason)],
  ["Queued", timing.queued && `at ${clock(timing.queued)}, ${duration(Math.max(0, Date.parse(timing.stored) - Date.parse(timing.queued)) / 1000)} before this result`],
  ["Outages", list(outagesMet(r, timing, view))],
  ["Waited", r.waited_ms > 0 && `${duration(r.waited_ms / 1000)} for a breaker or a limit, after a worker took it`],
  ["Model", r.breaker && `${counted(r.attempts, "attempt")}; its breaker was ${plain(r.breaker)} at the answer`],
  ["Steps", list(r.steps?.map((s) => `${s.step}: ${s.model ?? s.tier}${s.reason ? ` (${plain(s.reason)})` : ""}`))],
  ["Revision", r.revision > 1 && `${r.revision}: it replaced an earlier result`],
  ["Cost", r.usage.cost > 0 && money(r.usage.cost)],
]);

const result = (r, ...body) =>
  h("div", { class: "result" },
    h("p", {}, pill(...statuses[r.status]), " ", source(r), ` in ${duration(r.duration_ms / 1000)}`, r.provisional && ", provisional"),
    r.message && h("p", { class: `message ${statuses[r.status][0]}` }, r.message),
    body,
    r.revision > 0 && h("small", {}, `${r.batch} / ${r.id}`));

export async function analyse(text, model) {
  const r = await json(`analyze?${new URLSearchParams({ model })}`, { method: "POST", body: JSON.stringify({ text }) }).catch((error) => {
    if (error instanceof Refusal && error.body.tier) return error.body;
    throw error;
  });
  return result(r, r.analysis && analysis(r.analysis));
}

// holdUp says what could be keeping a job that has no result in a queue.
function holdUp(view, q) {
  const out = view.breakers.filter((b) => b.state !== "closed" && (q.steps ?? [q.model]).includes(b.model));
  const why = out.length ? `, while the breaker of ${out.map((b) => b.model).join(" and ")} is open` : "";
  return `${q.model} has ${counted(q.waiting + q.held, "unanswered job")}, the oldest for ${duration(q.age_s)}${why}.`;
}

export async function explain(batch, id, view) {
  try {
    const path = `results/${encodeURIComponent(batch)}/${encodeURIComponent(id)}`;
    const [r, timing] = await Promise.all([json(path), json(`${path}/timing`)]);
    return result(r, history(r, timing, view), r.analysis && h("details", {}, h("summary", {}, "Analysis"), analysis(r.analysis)));
  } catch (error) {
    if (error.status !== 404) throw error;
    const queues = view.queues.filter((q) => q.waiting + q.held > 0);
    return h("div", { class: "result" },
      h("p", {}, pill("off", "No result"), queues.length ? " If the batch and id are right, the job is in one of these queues:"
        : " Every queue is empty, so the batch or id is wrong, or the result has expired."),
      list(queues.map((q) => holdUp(view, q))));
  }
}
