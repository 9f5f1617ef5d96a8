// The charts, drawn at the width that they are shown at.

import { $, svg, show } from "./dom.js";
import { between, cause, clock, compact, duration, sum, tiers } from "./words.js";

const height = 168, top = 8, bottom = height - 22;

const widthOf = (box) => Math.max(box.clientWidth, 220);

// ceiling is a round number at or above n whose half is round too.
function ceiling(n) {
  const power = 10 ** Math.floor(Math.log10(n));
  return power * [1, 2, 4, 6, 8, 10].find((step) => step * power >= n * (1 - 1e-9));
}

function timeAxis(left, width, y, now, seconds) {
  const parts = width < 520 ? 2 : 5;
  return Array.from({ length: parts + 1 }, (_, i) => {
    const time = new Date(new Date(now) - seconds * 1000 * (1 - i / parts));
    const label = seconds > 86400 ? time.toLocaleDateString("en-GB", { month: "short", day: "numeric" }) : clock(time);
    const anchor = i === 0 ? "start" : i === parts ? "end" : "middle";
    return svg("text", { x: left + ((width - left) * i) / parts, y, "text-anchor": anchor }, i === parts ? "now" : label);
  });
}

// plot draws axes up to peak, and then draw(x, y), where x takes a period's index.
function plot(box, view, peak, label, draw) {
  const width = widthOf(box), left = 52, most = ceiling(peak || 1);
  const x = (i) => +(left + ((width - left) * i) / view.periods.length).toFixed(1);
  const y = (value) => +(bottom - ((bottom - top) * value) / most).toFixed(1);
  show(box, svg("svg", { class: "chart", width, height, role: "img", "aria-label": `Last five minutes; the peak is ${label(peak)}` },
    [0, most / 2, most].map((value) => [
      svg("line", { x1: left, x2: width, y1: y(value), y2: y(value) }),
      svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, value ? label(value) : "0"),
    ]),
    timeAxis(left, width, height - 4, view.now, view.step_s * (view.periods.length + 1)),
    peak ? draw(x, y) : svg("text", { class: "none", x: (left + width) / 2, y: y(most * 0.7), "text-anchor": "middle" }, "No results in the last five minutes")));
}

function throughput(view) {
  const rates = view.periods.map((p) => tiers.map((tier) => (p.tiers?.[tier] ?? 0) / view.step_s));
  plot($("#throughput"), view, Math.max(...rates.map((r) => sum(r))), compact, (x, y) => tiers.map((tier, t) =>
    svg("path", {
      class: tier,
      d: rates.map((r, i) => {
        const below = sum(r.slice(0, t));
        return r[t] ? `M${x(i)} ${y(below)}V${y(below + r[t])}H${x(i + 0.8)}V${y(below)}z` : "";
      }).join(""),
    })));
}

function latency(view) {
  const periods = view.periods;
  plot($("#latency"), view, Math.max(...periods.map((p) => p.p95_s ?? 0)), duration, (x, y) => ["p95", "p50"].map((name) => {
    const values = periods.map((p) => p[`${name}_s`]);
    // A period with no results is a gap, and h0 makes a dot of one that stands alone.
    const d = values.map((v, i) => (v ? `${values[i - 1] ? "L" : "M"}${x(i + 0.5)} ${y(v)}h0` : "")).join("");
    return svg("path", { class: `line ${name}`, d });
  }));
}

function outages(view) {
  const box = $("#outages"), seconds = Number($("#span").value), width = widthOf(box), row = 26, longest = 18;
  const name = (b) => (b.model.length > longest ? `${b.model.slice(0, longest - 1)}…` : b.model);
  const left = 16 + 8 * Math.max(4, ...view.breakers.map((b) => name(b).length));
  const x = (ago) => width - ((width - left) * Math.min(ago, seconds)) / seconds;
  const block = (outage, y) => {
    const ago = between(outage.start, view.now), lasted = outage.lasted_ns ? outage.lasted_ns / 1e9 : ago;
    const wide = Math.max(3, x(Math.max(0, ago - lasted)) - x(ago)), from = Math.min(x(ago), width - wide);
    const label = `${cause(outage.reason)} · ${duration(lasted)}`;
    const fitting = [label, duration(lasted)].find((text) => wide > 6.5 * text.length + 12);
    return ago - lasted < seconds && svg("g", {},
      svg("title", {}, `${new Date(outage.start).toLocaleString("en-GB")}: ${label}${outage.lasted_ns ? "" : " so far"}`),
      svg("rect", { class: outage.reason === "forced" ? "forced" : "down", x: from, y, width: wide, height: 18, rx: 3 }),
      fitting && svg("text", { class: "on", x: from + 8, y: y + 13 }, fitting));
  };
  show(box, svg("svg", { class: "chart", width, height: row * view.breakers.length + 16, role: "img", "aria-label": "Outages of each model" },
    view.breakers.map((b, i) => svg("g", {},
      svg("text", { class: "name", x: 0, y: row * i + 13 }, name(b)),
      svg("rect", { class: "up", x: left, y: row * i, width: width - left, height: 18, rx: 3 }),
      (b.outages ?? []).map((outage) => block(outage, row * i)))),
    timeAxis(left, width, row * view.breakers.length + 11, view.now, seconds)));
}

export function drawCharts(view) {
  $("#outage-card").hidden = !view.breakers.length;
  throughput(view);
  latency(view);
  if (view.breakers.length) outages(view);
}
