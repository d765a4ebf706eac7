const ON_CURVE = 1, CUBIC = 2, ENDS_CONTOUR = 4;
const CARD_WIDTH = 136, CARD_HEIGHT = 192, SPARE_ROWS = 2;

const find = (selector) => document.querySelector(selector);
const data = JSON.parse(find("#data").textContent);

// Outlines

async function inflate(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Int16Array(await new Response(stream).arrayBuffer());
}

const block = await inflate(data.points), total = block.length / 3;
const [xs, ys, tags] = [0, 1, 2].map((plane) => block.subarray(plane * total, (plane + 1) * total));
for (let at = 1; at < total; at++) {
  xs[at] += xs[at - 1];
  ys[at] += ys[at - 1];
}

const added = data.new.map(([char, advance, method, certainty, source, parts, looked]) => (
  { char, advance, method, certainty, source, parts, references: [...looked] }
));
const originals = data.own.map(([char, advance]) => ({ char, advance }));
[...added, ...originals].reduce((start, glyph, index) => {
  Object.assign(glyph, { start, stop: start + data.pointCounts[index] });
  return glyph.stop;
}, 0);
const byChar = (glyphs) => new Map(glyphs.map((glyph) => [glyph.char, glyph]));
const newGlyphs = byChar(added), ownGlyphs = byChar(originals);

function contoursOf({ start, stop }) {
  const contours = [[]];
  for (let at = start; at < stop; at++) {
    contours.at(-1).push({ x: xs[at], y: -ys[at], tag: tags[at] & ~ENDS_CONTOUR });
    if (tags[at] & ENDS_CONTOUR) contours.push([]);
  }
  return contours.slice(0, -1);
}

function pathOf(stored) {
  // Between two quadratic control points, TrueType implies a point on the curve.
  const points = stored.flatMap((point, at) => {
    const next = stored[(at + 1) % stored.length];
    const between = { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2, tag: ON_CURVE };
    return point.tag || next.tag ? [point] : [point, between];
  });
  const first = points.findIndex((point) => point.tag === ON_CURVE);
  if (first < 0) return "";
  let path = `M${points[first].x} ${points[first].y}`, before = ON_CURVE;
  for (let step = 1; step <= points.length; step++) {
    const { x, y, tag } = points[(first + step) % points.length];
    const command = before !== ON_CURVE ? " " : tag === ON_CURVE ? "L" : tag === CUBIC ? "C" : "Q";
    path += `${command}${x} ${y}`;
    before = tag;
  }
  return `${path}Z`;
}

// Elements. Text is only ever appended as text, so no name or note can become markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (name, attributes, ...children) => (
  filled(document.createElement(name), attributes, children)
);
const svg = (name, attributes, ...children) => (
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children)
);

const emTop = -data.middle - data.em / 2;
const codeOf = (char) => `U+${char.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
const nameOf = (char) => `${char} ${codeOf(char)}`;
const figure = (shown, caption) => html("figure", {}, shown, html("figcaption", {}, caption));

function picture(glyph) {
  if (!glyph) return html("span", { class: "lacking" });
  return svg(
    "svg",
    { viewBox: `0 ${emTop} ${glyph.advance || data.em} ${data.em}`, role: "img" },
    svg("title", {}, nameOf(glyph.char)),
    svg("path", { d: contoursOf(glyph).map(pathOf).join("") }),
  );
}

function inText(char) {
  const glyph = newGlyphs.get(char), element = picture(glyph ?? ownGlyphs.get(char));
  if (glyph) {
    element.classList.add("new");
    element.onclick = () => examine(glyph);
  }
  return element;
}

function line(text) {
  // A line breaks neither after an opening mark nor before a closing one.
  const runs = text.match(/[“「]*.[，。、；：！？”」]*/gsu).map((run) => [...run].map(inText));
  return html("div", { class: "line" }, ...runs.map((run) => html("span", {}, ...run)));
}

// The top of the page, and running text

function alertOf(selector, chars, show) {
  find(selector).hidden = !chars;
  for (const char of chars) find(`${selector} .specimens`).append(show(char));
}
alertOf("#suspects", data.suspects, (char) => figure(picture(ownGlyphs.get(char)), nameOf(char)));
alertOf("#not-drawn", data.notDrawn, (char) => figure(char, codeOf(char)));

data.passages.forEach(({ title, text }, at) => {
  const label = html("p", { class: "label" }, title === data.passages[at - 1]?.title ? "" : title);
  find("#text").append(html("div", { class: "passage" }, label, line(text)));
});

function resizeText() {
  find("nav output").value = `${find("#size").value} px`;
  find("#text").style.setProperty("--size", `${find("#size").value}px`);
}

// The grid holds only the cards in view, so its length costs nothing.

const grid = find("#grid"), cards = new Map();
let listed = added;

function card(glyph) {
  const donors = glyph.parts.map(([component, donor]) => (
    donor ? picture(ownGlyphs.get(donor)) : html("span", { class: "fitted" }, component)
  ));
  const method = html("span", { class: glyph.method }, glyph.method);
  const element = html(
    "button",
    { class: "card" },
    html("div", { class: "quiet" }, codeOf(glyph.char)),
    picture(glyph),
    html("div", { class: "donors" }, ...(donors.length ? donors : [glyph.source ?? ""])),
    html("div", {}, method, glyph.certainty.toFixed(2)),
  );
  element.onclick = () => examine(glyph);
  return element;
}

function fillGrid() {
  const columns = Math.max(1, Math.floor(grid.clientWidth / CARD_WIDTH));
  const width = grid.clientWidth / columns;
  grid.style.height = `${Math.ceil(listed.length / columns) * CARD_HEIGHT}px`;
  const rowAt = (y) => Math.floor((y - grid.getBoundingClientRect().top) / CARD_HEIGHT);
  const first = Math.max(0, rowAt(0) - SPARE_ROWS) * columns;
  const stop = Math.min(listed.length, (Math.max(0, rowAt(innerHeight)) + 1 + SPARE_ROWS) * columns);
  for (const [index, element] of cards) {
    if (index < first || index >= stop) {
      element.remove();
      cards.delete(index);
    }
  }
  // Backwards, so that each card can go before its successor and Tab follows the eye.
  for (let index = stop - 1; index >= first; index--) {
    if (cards.has(index)) continue;
    const element = card(listed[index]);
    element.style.cssText = `left: ${(index % columns) * width}px; width: ${width}px;
      top: ${Math.floor(index / columns) * CARD_HEIGHT}px; height: ${CARD_HEIGHT}px`;
    grid.insertBefore(element, cards.get(index + 1) ?? null);
    cards.set(index, element);
  }
}

function listGlyphs() {
  const method = find("#method").value, sought = new Set(find("#find").value.trim());
  const matches = ({ char, parts }) => sought.has(char) || parts.flat().some((c) => sought.has(c));
  listed = added.filter((glyph) => (
    (!method || glyph.method === method) && (!sought.size || matches(glyph))
  ));
  find("#count").textContent = `${listed.length.toLocaleString()} shown`;
  cards.clear();
  grid.replaceChildren();
  fillGrid();
}

// One glyph, large

const dialog = find("dialog");
let examined;

function withPoints(glyph) {
  const element = picture(glyph);
  element.classList.add("large");
  element.prepend(svg("rect", { y: emTop, width: glyph.advance, height: data.em }));
  const contours = contoursOf(glyph);
  for (const points of contours) {
    points.forEach((from, at) => {
      const to = points[(at + 1) % points.length];
      if (from.tag === to.tag) return;
      element.append(svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y }));
    });
  }
  for (const { x, y, tag } of contours.flat()) {
    const kind = tag === ON_CURVE ? "on-curve" : "control";
    element.append(svg("circle", { cx: x, cy: y, r: data.em / 260, class: kind }));
  }
  return element;
}

function examine(glyph) {
  examined = glyph;
  const { char, method, certainty, source, parts } = glyph;
  const group = (title, ...figures) => figures.length ? [
    html("p", { class: "label" }, title), html("div", { class: "specimens" }, ...figures),
  ] : [];
  const taken = parts.filter(([, donor]) => donor), fitted = parts.filter(([, donor]) => !donor);
  const fittedParts = fitted.map(([component]) => component).join(" ") || "The whole glyph";
  const aside = html(
    "aside",
    {},
    html("h2", {}, nameOf(char)),
    html("p", {}, html("b", { class: method }, method), `: ${data.meanings[method]}`),
    html("p", { class: "quiet" }, `Certainty ${certainty.toFixed(2)}, advance ${glyph.advance}`),
    ...group("Made from", ...taken.map(([component, donor]) => (
      figure(picture(ownGlyphs.get(donor)), `${component} of ${donor}`)
    ))),
    ...(source ? group("Drafted", `${fittedParts}, from ${source}`) : []),
    ...group("The painter looked at", ...glyph.references.map((reference) => (
      figure(picture(ownGlyphs.get(reference)), reference)
    ))),
    ...group(
      "Compare",
      figure(picture(glyph), "new"),
      ...(ownGlyphs.has(char) ? [figure(picture(ownGlyphs.get(char)), "before")] : []),
      figure(html("span", { class: "quiet", lang: "zh" }, char), "your system's font"),
    ),
    html("p", { class: "quiet" }, "← → for the next glyph, Esc to close"),
  );
  dialog.replaceChildren(html("div", {}, withPoints(glyph), aside));
  if (!dialog.open) dialog.showModal();
}

dialog.onclick = (event) => event.target === dialog && dialog.close();
onkeydown = ({ key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const next = dialog.open && step && listed[listed.indexOf(examined) + step];
  if (next) examine(next);
};

for (const method in data.meanings) find("#method").append(html("option", {}, method));
find("#size").oninput = () => { resizeText(); fillGrid(); };
find("#method").oninput = find("#find").oninput = onresize = listGlyphs;
onscroll = fillGrid;
resizeText();
listGlyphs();
