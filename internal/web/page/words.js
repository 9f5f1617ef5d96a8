// Numbers and the wire's vocabulary, for people.

export const tiers = ["model", "cache", "backup", "template", "none"];

export const tierNames = { model: "model", cache: "cache", backup: "backup", template: "template", none: "failed" };

const causes = {
  failures: "Failures in a row", failure_rate: "Too many calls failed", unavailable: "Key, credit or model refused",
  throttled: "Throttled for too long", budget: "Daily spending cap reached", latency: "Answers too slow",
  waiting: "Too many calls waiting", gauge: "A gauge is over its limit", predicted: "An outage is forecast",
  forced: "Set by an operator", started: "No outage yet", recovered: "Recovered",
};

export const plain = (word) => word.replaceAll("_", " ");

export const cause = (reason) => (Object.hasOwn(causes, reason) ? causes[reason] : plain(reason));

export const sum = (list, of = (x) => x) => list.reduce((total, x) => total + (of(x) ?? 0), 0);

export const count = (n) => n.toLocaleString("en", { maximumFractionDigits: n < 10 ? 1 : 0 });

export const counted = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

export const compact = (n) => n.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

// Prices have no currency of their own.
export const money = (n) => n.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: n < 0.1 ? 4 : 2 });

// percent never rounds a part to nothing or to the whole.
export const percent = (part, whole) =>
  part > 0 && part < whole / 100 ? "<1%" : `${Math.min(Math.round((100 * part) / whole), part < whole ? 99 : 100)}%`;

export function duration(seconds) {
  const s = Math.round(seconds);
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 10) return `${+seconds.toFixed(1)} s`;
  if (s < 60) return `${s} s`;
  if (s < 3600) return `${Math.floor(s / 60)} min${s % 60 && s < 600 ? ` ${s % 60} s` : ""}`;
  return s < 172800 ? `${+(s / 3600).toFixed(1)} h` : `${+(s / 86400).toFixed(1)} days`;
}

// between is in whole seconds, and never negative. Both times are the workers', not the browser's.
export const between = (from, to) => Math.max(0, Math.round((new Date(to) - new Date(from)) / 1000));

export const elapsed = (from, to) => duration(Math.max(1, between(from, to)));

export const clock = (time) => new Date(time).toLocaleTimeString("en-GB");
