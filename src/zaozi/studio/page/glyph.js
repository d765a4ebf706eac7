// One glyph, large, with the other drawings that could take its place.
import { ask, button, filePicker, h, statusLine, t } from "./kit.js";

const pathOf = (project, char) => `projects/${project.id}/glyphs/${char.codePointAt(0)}`;
export const sourceOf = (project, char) => `api/${pathOf(project, char)}/source`;

export function madeFrom([method, certainty, donors]) {
  return h("span.from",
    h("span.made", [...donors].slice(0, 5).join("")),
    h("span.top", h(`span.${method}`, t(method)), h("span.quiet", certainty.toFixed(2))));
}

export function glyphDialog(project, summaryOf, onChoice) {
  const body = h(".stack"), status = statusLine(), options = h(".options");
  let glyphs, at;

  const put = (path, query) => status.during(t("Saving…"), async () => {
    const { revision } = project;
    await ask("PUT", `${pathOf(project, glyphs[at][0])}/${path}`, query);
    Object.assign(project, await ask("GET", `projects/${project.id}`));
    await onChoice(project.revision !== revision);
    describe();
  });

  function describe() {
    const [char] = glyphs[at], summary = summaryOf(glyphs[at]), code = char.codePointAt(0).toString(16).toUpperCase();
    const figure = (picture, caption) => h("figure", picture, h("figcaption.quiet", caption));
    body.replaceChildren(h(".pair",
      figure(h("span.made", char), `U+${code.padStart(4, "0")} · ${t(summary[0])}`),
      figure(h("img", { src: sourceOf(project, char), alt: "" }), t("The strokes it should have")),
      summary[2] && figure(h("span.made.donors", summary[2]), t("Made from"))));
    [...options.children].forEach((each, number) => (each.ariaPressed = number === project.choices[char]?.number));
  }

  function show(place) {
    const glyph = glyphs[at = (place + glyphs.length) % glyphs.length];
    options.replaceChildren();
    describe();
    status.during(t("Drawing other candidates…"), async () => {
      const found = await ask("GET", `${pathOf(project, glyph[0])}/options`);
      if (glyph !== glyphs[at]) return;
      options.replaceChildren(...found.map(({ svg, summary }, number) => button(".option", [
        h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "" }),
        h("span", number ? t("Use this") : t("Keep as drawn")),
        madeFrom(summary),
      ], () => put("option", { number }))));
      describe();
    });
  }

  const upload = filePicker(".button", { accept: "image/*" }, ([file]) => put("picture", { name: file.name, body: file }), t("Upload a picture or SVG"));
  const dialog = h("dialog", { ariaLabel: t("Review a glyph") }, h(".stack",
    h(".top",
      h(".row", button("", `← ${t("Previous")}`, () => show(at - 1)), button("", `${t("Next")} →`, () => show(at + 1))),
      h(".row", upload, button("", t("Close"), () => dialog.close()))),
    body, options, status));
  dialog.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    // The button that has the focus may be about to go.
    dialog.querySelector("button").focus();
    show(at + step);
  };
  dialog.openAt = (list, place) => {
    glyphs = list;
    show(place);
    dialog.showModal();
  };
  return dialog;
}
