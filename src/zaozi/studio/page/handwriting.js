// A font from handwriting: on a printed sheet, or on the screen.
import { ask, button, field, filePicker, h, heading, notes, save, select, statusLine, t } from "./kit.js";
import { orderForm, projectWith } from "./order.js";
import { writingPad } from "./pad.js";

export function handwritingScreen(way) {
  const tab = (key, label) => h("a", { href: `#handwriting/${key}`, ariaCurrent: (way ?? "paper") === key ? "page" : null }, label);
  return [
    heading(t("Your handwriting"), t("Write some characters. The rest are drawn from their parts.")),
    h("nav.tabs", tab("paper", t("On paper")), tab("screen", t("On the screen"))),
    way === "screen" ? onScreen() : onPaper(),
  ];
}

function onScreen() {
  const pad = writingPad();
  const prepare = async () => ({ id: await projectWith("canvas", await pad.pictures()) });
  return h(".columns", pad, orderForm(t("My Hand"), prepare));
}

function onPaper() {
  const status = statusLine(), found = h("div");
  let files = [], id, reading = Promise.resolve();
  // One after another, so that no page is left out by being added while others are read.
  const take = (more) => (reading = reading.then(() => add(more)));
  const add = (more) => status.during(t("Reading the pages…"), async () => {
    const all = [...files, ...more], made = await projectWith("sheets", all);
    const read = await ask("GET", `projects/${made}/inspection`), earlier = id;
    [files, id] = [all, made];
    if (earlier) await ask("DELETE", `projects/${earlier}`);
    found.replaceChildren(
      h("p", h("b", t("{} hanzi were read.", read.hanzi))),
      h("p.quiet", files.map((file) => file.name).join(", ")),
      notes(read.notes));
  });
  const photos = h("section.card",
    h("h2", t("2. Photograph each page")),
    filePicker(".drop", { accept: "image/*,.heic,.pdf", multiple: true }, take,
      h("b", t("Drop photos, scans or a PDF")),
      h("span.quiet", t("In any order, with the four corner squares in view. Up to 200 MB each."))),
    status,
    found);
  const prepare = async () => {
    await reading;
    if (!id) throw Error(t("Add a photo of a filled page first."));
    return { id };
  };
  return h(".columns", h(".stack", sheetCard(), photos), orderForm(t("My Hand"), prepare));
}

function sheetCard() {
  const sizes = [30, 100, 300, 750].map((count) => [count, t("{} hanzi", count)]);
  const count = select(Object.fromEntries(sizes), "100"), paper = select({ a4: "A4", letter: "Letter" });
  const latin = h("input", { type: "checkbox" }), status = statusLine();
  const get = () => status.during(t("Choosing the characters…"), async () =>
    save(await ask("GET", "sheet", { count: count.value, paper: paper.value, latin: latin.checked }), "zaozi-sheet.pdf"));
  return h("section.card",
    h("h2", t("1. Print a sheet and fill it in")),
    h(".row", field(t("Size"), count), field(t("Paper"), paper)),
    h("label.check", latin, t("Letters, digits and punctuation too")),
    button("", t("Download the sheet"), get),
    status);
}
