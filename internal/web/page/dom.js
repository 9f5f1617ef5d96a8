// Building and updating the page. A string only ever becomes a text node or an
// attribute's value, so nothing that a user or a provider wrote can be markup.

export const $ = (selector) => document.querySelector(selector);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// show makes parent hold children, changing only what differs, so that a
// refresh takes away no focus, selection or half-made click.
export function show(parent, ...children) {
  const wanted = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  wanted.forEach((node, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || node instanceof Text && old.data !== node.data) old.replaceWith(node);
    else if (!old.isEqualNode(node)) update(old, node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, node) {
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) old.setAttribute(name, value);
  show(old, [...node.childNodes]);
}

export const pill = (tone, text) => h("span", { class: `pill ${tone}` }, text);

export const empty = (text) => h("p", { class: "empty" }, text);

export const table = (heads, rows) =>
  h("table", {},
    h("thead", {}, h("tr", {}, heads.map((head) => h("th", {}, head)))),
    h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell))))));

// facts lists those of the [name, value] pairs that have a value.
export const facts = (className, pairs) =>
  h("dl", { class: className }, pairs.filter(([, value]) => present([value]).length).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value))));

// bar draws [className, amount] parts of a total, side by side.
export function bar(parts, total) {
  let x = 0;
  return svg("svg", { class: "bar", "aria-hidden": true }, parts.map(([className, amount]) => {
    const width = total ? (100 * amount) / total : 0;
    x += width;
    return svg("rect", { class: className, x: `${x - width}%`, width: `${width}%`, height: "100%" });
  }));
}
