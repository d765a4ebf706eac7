// Completing a font: drop it, see what it has, and order the rest.
import { ask, bar, field, filePicker, h, heading, notes, statusLine, t } from "./kit.js";
import { CHARSETS, orderForm, projectWith } from "./order.js";

export function completeScreen() {
  const status = statusLine(), found = h(".columns");
  let latest;

  async function inspect(id, isCollection, face) {
    const font = await ask("GET", `projects/${id}/inspection`, { face });
    if (id !== latest) return;
    const chooser = h("input", { type: "number", min: 0, value: face ?? 0 });
    chooser.onchange = () => status.during(t("Reading the font…"), () => inspect(id, true, chooser.valueAsNumber || 0));
    const coverage = coverageCard(font, isCollection && field(t("Face of the collection"), chooser));
    found.replaceChildren(coverage, orderForm("", () => ({ id, face })));
  }

  const take = ([file]) => status.during(t("Reading the font…"), async () => {
    found.replaceChildren();
    latest = await projectWith("font", [file]);
    await inspect(latest, /\.[to]tc$/i.test(file.name));
  });
  return [
    heading(t("Complete a font"), t("New glyphs are built from the font's own parts, and each is checked.")),
    filePicker(".drop", { accept: ".ttf,.otf,.ttc,.otc,.woff,.woff2" }, take,
      h("span.emblem", { ariaHidden: "true" }, "火 + 少 → 炒"),
      h("b", t("Drop a font here, or choose one")),
      h("span.quiet", t("TTF, OTF, TTC, WOFF or WOFF2, up to 200 MB. It stays on this computer."))),
    status,
    found,
  ];
}

function coverageCard(font, faceChooser) {
  const bars = Object.entries(font.charsets).map(([name, [covered, total]]) =>
    bar(CHARSETS[name], covered / total, t("{} missing", total - covered)));
  const licence = font.licence.text || font.licence.url || t("not stated in the font");
  return h("section.card",
    h("h2", font.family),
    h("p.quiet", `${font.format} · ${t("{} hanzi", font.hanzi)} · ${t("{} glyphs", font.glyph_count)}`),
    faceChooser,
    h(".bars", bars),
    notes([`${t("Licence")}: ${licence.slice(0, 240)}`, t("Make sure that it allows changes."), ...font.notes]));
}
