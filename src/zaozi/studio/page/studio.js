// The frame: the side bar, and which screen the address asks for.
import { completeScreen } from "./complete.js";
import { emotionScreen } from "./emotion.js";
import { fontScreen } from "./font.js";
import { handwritingScreen } from "./handwriting.js";
import { ask, button, h, language, t } from "./kit.js";

const SCREENS = new Map([
  ["complete", completeScreen],
  ["handwriting", handwritingScreen],
  ["emotion", emotionScreen],
  ["font", (id) => fontScreen(encodeURIComponent(id), listFonts)],
]);
const main = document.querySelector("main"), fonts = h("nav.fonts", { ariaLabel: t("Your fonts") });
const link = (place, selector, ...words) => h(`a${selector}`, { href: `#${place}` }, ...words);

function markCurrent() {
  for (const each of document.querySelectorAll("aside a")) {
    each.ariaCurrent = (location.hash || "#complete").startsWith(each.hash) ? "page" : null;
  }
}

async function listFonts() {
  const all = await ask("GET", "projects").catch(() => []);
  const links = all.map(({ id, name, state }) => link(`font/${id}`, `.${state}`, name));
  fonts.replaceChildren(...(all.length ? [h("h2", t("Your fonts")), ...links] : []));
  markCurrent();
}

function route() {
  const [name, detail] = location.hash.slice(1).split("/");
  main.replaceChildren(...(SCREENS.get(name) ?? completeScreen)(detail));
  scrollTo(0, 0);
  listFonts();
}

document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
document.querySelector("aside").append(
  h(".brand", h("span.seal", "造字"), "Zaozi"),
  h("nav.ways",
    link("complete", "", t("Complete")), link("handwriting", "", t("Handwriting")), link("emotion", "", t("Emotion"))),
  fonts,
  button(".plain.language", language === "zh" ? "English" : "中文", () => {
    localStorage.setItem("language", language === "zh" ? "en" : "zh");
    location.reload();
  }));
addEventListener("hashchange", () => {
  route();
  main.focus({ preventScroll: true });
});
// A file that misses its target would otherwise replace the page.
for (const event of ["dragover", "drop"]) addEventListener(event, (each) => each.dataTransfer.types.includes("Files") && each.preventDefault());
route();
