// A canvas to write characters on, one at a time. The strokes are kept in the browser.
import { ask, button, h, statusLine, t } from "./kit.js";

const SIDE = 512, PEN = 22, FEWEST = 5;

function paint(canvas, strokes) {
  const pen = canvas.getContext("2d");
  Object.assign(pen, { lineWidth: PEN, lineCap: "round", lineJoin: "round" });
  pen.clearRect(0, 0, SIDE, SIDE);
  for (const points of strokes) {
    pen.beginPath();
    pen.moveTo(...points[0]);
    // Curves through the midpoints take the corners out of a mouse's steps.
    points.forEach(([x, y], at) => {
      const [nextX, nextY] = points[at + 1] ?? [x + 0.1, y];
      pen.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
    });
    pen.stroke();
  }
  return canvas;
}

export function writingPad() {
  const written = JSON.parse(localStorage.getItem("strokes")) ?? {};
  const canvas = h("canvas", { width: SIDE, height: SIDE, ariaLabel: t("Write here") });
  const model = h("span.model"), choices = h(".chips"), count = h("p.quiet"), status = statusLine();
  const done = () => Object.keys(written).filter((char) => written[char].length);
  let chars = [], current, stroke;

  function show(char = current) {
    model.textContent = current = char;
    paint(canvas, written[char] ??= []);
    localStorage.setItem("strokes", JSON.stringify(written));
    count.textContent = t("{} written. Five are enough to start, and more are better.", done().length);
    for (const chip of choices.children) {
      chip.ariaPressed = chip.textContent === char;
      chip.classList.toggle("done", done().includes(chip.textContent));
    }
  }

  const place = ({ offsetX, offsetY }) => [offsetX, offsetY].map((each) => Math.round(each * SIDE / canvas.clientWidth));
  canvas.onpointerdown = (event) => {
    if (!current || !event.isPrimary || event.button) return;
    canvas.setPointerCapture(event.pointerId);
    written[current].push(stroke = [place(event)]);
  };
  canvas.onpointermove = (event) => {
    if (!stroke || !event.isPrimary) return;
    stroke.push(place(event));
    paint(canvas, written[current]);
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    stroke = null;
    if (current) show();
  };

  status.during(t("Choosing the characters…"), async () => {
    chars = [...new Set([...await ask("GET", "suggestions"), ...done()])];
    choices.append(...chars.map((char) => button(".chip", char, () => show(char))));
    show(chars.find((char) => !done().includes(char)) ?? chars[0]);
  });
  const change = (label, how) => button("", label, () => current && show(how()));
  const card = h("section.card",
    h(".pad", canvas, h(".stack",
      model,
      change(t("Next"), () => chars[(chars.indexOf(current) + 1) % chars.length]),
      change(t("Undo"), () => void written[current].pop()),
      change(t("Clear"), () => void written[current].splice(0)))),
    choices, count, status);

  card.pictures = () => {
    if (done().length < FEWEST) throw Error(t("Write five characters or more first."));
    return Promise.all(done().map((char) => new Promise((resolve) =>
      paint(h("canvas", { width: SIDE, height: SIDE }), written[char]).toBlob((blob) => resolve(new File([blob], `${char}.png`))))));
  };
  return card;
}
