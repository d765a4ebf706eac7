// What all three ways to a font end with: sending files, choosing characters, and starting.
import { ask, button, field, h, select, statusLine, t } from "./kit.js";

export const CHARSETS = {
  "gb2312": "GB 2312",
  "gb2312-1": t("GB 2312, common"),
  "tgh": t("General Standard"),
  "tgh-1": t("General, common"),
  "big5": "Big5",
  "gbk": "GBK",
  "jis": "JIS X 0208",
};

/** The id of a new project that holds these files. */
export async function projectWith(kind, files = []) {
  const { id } = await ask("POST", "projects", { kind });
  for (const file of files) await ask("PUT", `projects/${id}/inputs`, { name: file.name, body: file });
  return id;
}

/** `prepare` gives the project's id, and any settings of its own. */
export function orderForm(name, prepare) {
  const charset = select({ ...CHARSETS, "": t("Only my text") }, "gb2312");
  const text = h("textarea", { rows: 3, placeholder: t("Paste a novel, or a game's dialogue") });
  const family = h("input", { type: "text", value: name, maxLength: 60, placeholder: t("Named after the font") });
  const status = statusLine();
  const start = () => status.during(t("Starting…"), async () => {
    if (!charset.value && !text.value.trim()) throw Error(t("Paste a text, or choose a set."));
    const { id, ...own } = await prepare();
    const settings = { charset: charset.value, text: text.value.toWellFormed(), family: family.value, ...own };
    await ask("POST", `projects/${id}/start`, { body: JSON.stringify(settings) });
    location.hash = `font/${id}`;
  });
  return h("section.card.order",
    h("h2", t("What to draw")),
    field(t("Character set"), charset),
    field(t("And the characters of this text"), text),
    field(t("Font name"), family),
    button(".main", t("Make the font"), start),
    status);
}
