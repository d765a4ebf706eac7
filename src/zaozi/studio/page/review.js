// The new glyphs, least certain first. Only the rows in view exist, so any number scrolls alike.
import { h, select, t } from "./kit.js";
import { glyphDialog, madeFrom, sourceOf } from "./glyph.js";

const WIDTH = 164, HEIGHT = 150, AT_REST = 80;

export function reviewSection(project, glyphs, reloadFont) {
  const summaryOf = ([char, ...drawn]) => project.choices[char]?.summary ?? drawn;
  const counts = Object.entries(Object.groupBy(glyphs, ([, method]) => method));
  const method = select({ "": t("Every method"), ...Object.fromEntries(counts.map(([name, all]) => [name, `${t(name)} · ${all.length}`])) });
  const sought = h("input", { type: "search", placeholder: t("Find characters"), ariaLabel: t("Find characters") });
  const grid = h(".grid"), tally = h("span.quiet"), cards = new Map();
  const dialog = glyphDialog(project, summaryOf, async (hasChanged) => {
    if (hasChanged) await reloadFont();
    cards.forEach((card, at) => fill(card, listed[at]));
    layOut();
  });
  let listed = glyphs, resting;
  method.ariaLabel = t("Every method");

  function fill(card, glyph) {
    const [char] = glyph, summary = summaryOf(glyph);
    card.classList.toggle("done", char in project.choices);
    card.replaceChildren(h("span.made", char), h("img", { alt: "" }), madeFrom(summary));
    return card;
  }

  function layOut() {
    const { top, width } = grid.getBoundingClientRect(), columns = Math.max(1, Math.floor(width / WIDTH));
    const first = Math.max(0, Math.floor(-top / HEIGHT) - 1) * columns;
    const last = Math.min(listed.length, (Math.ceil((innerHeight - top) / HEIGHT) + 1) * columns);
    grid.style.height = `${Math.ceil(listed.length / columns) * HEIGHT}px`;
    tally.textContent = t("{} of {} reviewed", Object.keys(project.choices).length, glyphs.length);
    for (const [at, card] of cards) if (at < first || at >= last) { card.remove(); cards.delete(at); }
    for (let at = last - 1; at >= first; at--) {
      if (!cards.has(at)) {
        cards.set(at, fill(h("button.glyph", { type: "button", onclick: () => dialog.openAt(listed, at) }), listed[at]));
        // In order, so that Tab goes from each to the next.
        grid.insertBefore(cards.get(at), cards.get(at + 1) ?? null);
      }
      const share = 100 / columns;
      Object.assign(cards.get(at).style, { left: `${at % columns * share}%`, width: `${share}%`, top: `${Math.floor(at / columns) * HEIGHT}px` });
    }
    // Source glyphs are fetched only for the rows that the scrolling stops at.
    clearTimeout(resting);
    resting = setTimeout(() => cards.forEach((card, at) => (card.querySelector("img").src ||= sourceOf(project, listed[at][0]))), AT_REST);
  }

  method.oninput = sought.oninput = () => {
    const chars = new Set(sought.value.trim());
    listed = glyphs.filter(([char, how]) => (!method.value || how === method.value) && (!chars.size || chars.has(char)));
    cards.clear();
    grid.replaceChildren();
    layOut();
  };
  const leaving = new AbortController(), { signal } = leaving;
  for (const event of ["scroll", "resize"]) addEventListener(event, layOut, { signal });
  addEventListener("hashchange", () => leaving.abort(), { signal });
  requestAnimationFrame(layOut);
  return h("section.review",
    h(".top", h(".row", h("h2", t("Review, least certain first")), tally), h(".row", sought, method)),
    grid, dialog);
}
