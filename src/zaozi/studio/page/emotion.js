// A font from an emotion: a face sets the sliders, and the sliders redraw a line of text.
import { ask, bar, button, field, filePicker, h, heading, notes, percent, statusLine, t } from "./kit.js";
import { orderForm, projectWith } from "./order.js";

const EMOTIONS = ["anger", "contempt", "disgust", "fear", "happiness", "neutral", "sadness", "surprise"];

export function emotionScreen() {
  const kept = JSON.parse(sessionStorage.getItem("feeling")) ?? { mix: { happiness: 1 }, strength: 1, text: "每个字都有自己的表情" };
  const range = (max, value) => h("input", { type: "range", min: 0, max, step: 0.01, value, oninput: redraw });
  const sliders = Object.fromEntries(EMOTIONS.map((name) => [name, range(1, kept.mix[name] ?? 0)]));
  const strength = range(1.5, kept.strength), shares = new Map([...Object.values(sliders), strength].map((each) => [each, h("span.figure")]));
  const text = h("input", { type: "text", value: kept.text, maxLength: 60, oninput: redraw });
  const picture = h("img.preview", { alt: t("The text in this mix") }), status = statusLine();
  let isDrawing = false, isStale = false;

  function feeling() {
    const mix = Object.entries(sliders).map(([name, slider]) => [name, slider.valueAsNumber]).filter(([, weight]) => weight);
    return { mix: mix.length ? Object.fromEntries(mix) : { neutral: 1 }, strength: strength.valueAsNumber };
  }

  // One picture is drawn at a time, and then the latest position of the sliders.
  async function redraw() {
    const { mix, strength: amount } = feeling(), total = Object.values(mix).reduce((a, b) => a + b);
    EMOTIONS.forEach((name) => (shares.get(sliders[name]).textContent = percent((mix[name] ?? 0) / total)));
    shares.get(strength).textContent = amount.toFixed(2);
    sessionStorage.setItem("feeling", JSON.stringify({ ...feeling(), text: text.value }));
    if ((isStale = isDrawing) || !text.value.trim()) return;
    isDrawing = true;
    await status.during("", async () => {
      const asked = Object.entries(mix).map((pair) => pair.join("=")).join();
      const svg = await ask("GET", "preview", { mix: asked, strength: amount, text: text.value });
      URL.revokeObjectURL(picture.src);
      picture.src = URL.createObjectURL(svg);
    });
    isDrawing = false;
    if (isStale) redraw();
  }

  const row = (name, slider) => h("label.bar", h("span", t(name)), slider, shares.get(slider));
  const mixer = h("section.card", h("h2", t("Mix")),
    h(".bars", EMOTIONS.map((name) => row(name, sliders[name])), h("hr"), row("strength", strength)));
  const face = faceCard((mix) => {
    EMOTIONS.forEach((name) => (sliders[name].value = mix[name] ?? 0));
    redraw();
  });
  redraw();
  return [
    heading(t("A font with a feeling"), t("Show it a face, or set the mix yourself.")),
    h("section.card.stage", picture, field(t("Text"), text), status),
    h(".columns", face, mixer, orderForm(t("Mood"), async () => ({ id: await projectWith("emotion"), ...feeling() }))),
  ];
}

function faceCard(setMix) {
  const status = statusLine(), seen = h(".bars"), video = h("video", { autoplay: true, playsInline: true, muted: true, hidden: true });
  const read = ([file]) => status.during(t("Reading the face…"), async () => {
    seen.replaceChildren();
    const found = await ask("POST", "face", { name: file.name, body: file });
    seen.replaceChildren(...Object.entries(found.seen).map(([name, share]) => bar(t(name), share)), notes(found.notes));
    setMix(found.mix);
  });

  function useCamera(stream) {
    video.srcObject?.getTracks().forEach((track) => track.stop());
    Object.assign(video, { srcObject: stream, hidden: !stream });
    camera.textContent = stream ? t("Take the photo") : t("Use the camera");
  }

  const camera = button("", t("Use the camera"), async () => {
    if (!video.srcObject) {
      return status.during("", async () => {
        useCamera(await navigator.mediaDevices.getUserMedia({ video: true }));
        if (!video.isConnected) useCamera(null);
      });
    }
    if (!video.videoWidth) return;
    const frame = h("canvas", { width: video.videoWidth, height: video.videoHeight });
    frame.getContext("2d").drawImage(video, 0, 0);
    useCamera(null);
    await read([new File([await new Promise((resolve) => frame.toBlob(resolve))], "camera.png")]);
  });
  addEventListener("hashchange", () => useCamera(null), { once: true });
  return h("section.card",
    h("h2", t("Face")),
    h(".row", filePicker(".button", { accept: "image/*,.heic" }, read, t("Choose a photo")), camera),
    video, seen, status,
    h("p.quiet", t("Up to 100 MB. The photo is not kept, and never leaves this computer.")));
}
