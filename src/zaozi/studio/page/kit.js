// What every screen is built from. Text only ever enters the page as text.
import { CHINESE } from "./chinese.js";

export const language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

/** English words in the page's language, with each {} filled in. */
export function t(english, ...values) {
  const words = (language === "zh" && CHINESE[english]) || english;
  return words.replace(/\{\}/g, () => values.shift().toLocaleString("en"));
}

/** An element from "tag.class", its properties if there are any, and its children. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = Object.assign(document.createElement(tag || "div"), properties);
  element.classList.add(...classes);
  element.append(...rest.flat().filter(Boolean));
  return element;
}

/** Ask the server. A refusal is thrown, with its message. */
export async function ask(method, path, { body, ...query } = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  const reply = await fetch(`api/${path}?${new URLSearchParams(given)}`, { method, body }).catch(() => {
    throw Error(t("The studio is not running. Start it again with zaozi studio."));
  });
  if (!reply.ok) throw Error((await reply.json().catch(() => ({}))).detail ?? t("Something went wrong."));
  return reply.headers.get("content-type") === "application/json" ? reply.json() : reply.blob();
}

/** A line that shows some work while it lasts, and then its error if it has one. */
export function statusLine() {
  const line = h("p.status", { role: "status" });
  line.during = async (label, work) => {
    Object.assign(line, { className: "status busy", textContent: label });
    try {
      await work();
      Object.assign(line, { className: "status", textContent: "" });
    } catch (error) {
      Object.assign(line, { className: "status failed", textContent: error.message });
    }
  };
  return line;
}

/** A button that cannot be pressed again while its work lasts. */
export function button(selector, label, work) {
  const element = h(`button${selector}`, { type: "button" }, label);
  element.onclick = async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try { await work(); } finally { element.ariaBusy = null; }
  };
  return element;
}

export function filePicker(selector, properties, take, ...children) {
  const input = h("input", { type: "file", ...properties });
  const label = h(`label.picker${selector}`, ...children, input);
  const give = (files) => files.length && take([...files]);
  input.onchange = () => { give(input.files); input.value = ""; };
  label.ondragover = label.ondragleave = label.ondrop = (event) => {
    event.preventDefault();
    label.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") give(event.dataTransfer.files);
  };
  return label;
}

export const field = (label, control) => h("label.field", h("span", label), control);
export const select = (options, value) =>
  h("select", Object.entries(options).map(([key, label]) => new Option(label, key, false, key === value)));
export const heading = (title, lead) => h("header", h("h1", title), h("p.quiet", lead));
export const notes = (lines) => h("ul.notes", lines.map((line) => h("li", line)));
export const percent = (share) => `${Math.floor(100 * share + 1e-6)}%`;

export function bar(label, share, figure = percent(share)) {
  const fill = h("i");
  fill.style.width = percent(share);
  return h(".bar", h("span", label), h(".track", fill), h("span.figure", figure));
}

export function save(blob, name) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
