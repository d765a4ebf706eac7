// One font: while it is drawn, if it stops, and when it is done.
import { ask, bar, button, h, heading, notes, save, statusLine, t } from "./kit.js";
import { reviewSection } from "./review.js";

const SAMPLE = "汉字虽然数量庞大，却由几百种部件组成。设计师先确定横竖的粗细，再把偏旁拆开。";

export function fontScreen(id, onChange) {
  const screen = h(".stack"), status = statusLine();
  const show = () => status.during("", async () => {
    const project = await ask("GET", `projects/${id}`);
    if (!screen.isConnected) return;
    if (project.state === "busy") setTimeout(show, 150);
    if (project.state !== screen.dataset.state) {
      screen.dataset.state = project.state;
      screen.replaceChildren(...await { busy, stopped, done }[project.state](project, show));
      onChange();
    }
    if (project.progress) {
      const [stage, count, total] = project.progress;
      screen.querySelector(".bars").replaceChildren(bar(t(stage), total > 1 ? count / total : 0, total > 1 ? t("{} of {}", count, total) : ""));
    }
  });
  show();
  return [screen, status];
}

function busy({ id, name }) {
  const status = statusLine();
  return [
    heading(name, t("You can leave this page. The drawing goes on.")),
    h("section.card.working", h(".bars"),
      button("", t("Cancel"), () => status.during("", () => ask("POST", `projects/${id}/cancel`))), status),
  ];
}

function deleteButton({ id, name }, status) {
  return button(".plain", t("Delete"), () => confirm(t("Delete {} for good?", name)) && status.during("", async () => {
    await ask("DELETE", `projects/${id}`);
    location.hash = "complete";
  }));
}

function stopped(project, show) {
  const status = statusLine();
  const again = () => status.during(t("Starting…"), async () => {
    await ask("POST", `projects/${project.id}/start`);
    show();
  });
  return [
    heading(project.name, t("This font was not finished.")),
    h("section.card",
      h("p.status.failed", t(project.error || "The studio was stopped while it was drawing.")),
      h(".row", button(".main", t("Try again"), again), deleteButton(project, status)), status),
  ];
}

async function loadFont(id) {
  const data = await (await ask("GET", `projects/${id}/font`)).arrayBuffer();
  // A font's own line metrics leave room for accents, which would put hanzi off the middle.
  const face = await new FontFace("Made", data, { ascentOverride: "88%", descentOverride: "12%" }).load();
  document.fonts.clear();
  document.fonts.add(face);
}

async function done(project) {
  const { id, name, result } = project, status = statusLine(), glyphs = await ask("GET", `projects/${id}/glyphs`);
  // A browser may refuse a font for a fault that it came with. It can still be downloaded.
  await status.during("", () => loadFont(id));
  const download = (format) => button(`.${format}` === result.suffix ? ".main" : "", format.toUpperCase(), () =>
    status.during(t("Preparing the file…"), async () => save(await ask("GET", `projects/${id}/font`, { format }), `${name}.${format}`)));
  const hanzi = glyphs.map(([char]) => char).filter((char) => /\p{sc=Han}/u.test(char));
  const typed = h("textarea.specimen", { rows: 2, spellcheck: false, ariaLabel: t("Type in the font"), value: /^(gb|tgh)/.test(project.settings.charset) ? SAMPLE : hanzi.slice(-24).join("") });
  const size = h("input", { type: "range", min: 14, max: 160, value: 48, ariaLabel: t("Size") });
  size.oninput = () => (typed.style.fontSize = `${size.value}px`);
  const lists = [["Not drawn", result.not_drawn], ["These seem to show another character", result.suspect_samples]];
  return [
    h(".top",
      heading(name, t("{} new glyphs in {} s", glyphs.length, Math.round(result.seconds))),
      h(".row", { role: "group", ariaLabel: t("Download") }, h("span.quiet", t("Download")), ["ttf", "otf", "woff2"].map(download), deleteButton(project, status))),
    status,
    h("section.card.stage", typed, h(".top", h("span.quiet", t("Type in the font")), size)),
    notes([...lists.filter(([, chars]) => chars).map(([title, chars]) => `${t(title)}: ${chars.slice(0, 400)}`), ...result.notes]),
    reviewSection(project, glyphs, () => loadFont(id)),
  ];
}
