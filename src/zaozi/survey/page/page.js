// The questionnaire. What was filled in is kept in the browser until the server has stored it.
const find = (selector) => document.querySelector(selector);
const root = document.documentElement, form = find("form");
const TROUBLES = {
  missing: ["Some questions still need an answer.", "还有问题没有答完。"],
  409: ["You answered earlier, and those answers stand.", "您之前已经提交过，以先前的回答为准。"],
  410: ["This survey has been replaced. Please reload.", "问卷已更换，请刷新页面。"],
  unsent: ["Not saved yet. Your answers are still here: please send again.", "尚未保存。回答仍在本页，请再提交一次。"],
  unloaded: ["The questions could not be loaded. Please reload.", "问题加载失败，请刷新页面。"],
};

function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const words = ([en, zh]) => [html("span", { lang: "en" }, en), html("span", { lang: "zh" }, zh)];
const trouble = (kind) => find("#trouble").replaceChildren(...(kind ? words(TROUBLES[kind]) : []));
const isFont = (name) => name?.startsWith("font");
const picture = (name, alt = "") =>
  html("img", { src: `pictures/${name}`, alt, className: isFont(name) ? "specimen" : "face" });

function shuffled(items) {
  return items.map((item) => [Math.random(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}

root.lang = navigator.language.startsWith("zh") ? "zh" : "en";
find("#language").onclick = () => (root.lang = root.lang === "zh" ? "en" : "zh");

const survey = await fetch("questions").then((reply) => reply.json()).catch((error) => {
  trouble("unloaded");
  throw error;
});
const draft = { id: newId(), answers: {}, done: false, ...stored() };

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return "r" + Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Some browsers forbid storage. The page then only forgets on a reload.
function stored() {
  try { return JSON.parse(localStorage.getItem(survey.id)); } catch { return {}; }
}

function store(changes) {
  Object.assign(draft, changes);
  try { localStorage.setItem(survey.id, JSON.stringify(draft)); } catch { /* See `stored`. */ }
}

function choice(question, option) {
  const input = html("input", {
    type: question.picks > 1 ? "checkbox" : "radio",
    name: question.key,
    value: option.key,
    checked: Boolean(draft.answers[question.key]?.includes(option.key)),
  });
  const shown = isFont(option.picture)
    ? [picture(option.picture, option.label.join(" "))]
    : [...(option.picture ? [picture(option.picture)] : []), ...words(option.label)];
  return html("label", {}, input, ...shown);
}

function fieldset(question, number) {
  const { key, options } = question;
  // A font's number means nothing to someone who sees the fonts in random order.
  const prompt = question.prompt.map((text) => text.replace(/font \d+/, "this font").replace(/字体\d+/, "这种字体"));
  const heading = html("div", { className: "prompt", id: `prompt${number}` },
    ...(question.picture ? [picture(question.picture)] : []),
    html("b", {}, ...words(prompt)),
    html("small", {}, ...(question.required ? [] : words(["optional", "选填"]))));
  const inputs = options.length
    ? (isFont(options[0].picture) ? shuffled(options) : options).map((each) => choice(question, each))
    : [html("input", { type: "text", name: key, maxLength: survey.longest, value: draft.answers[key]?.[0] ?? "" })];
  const element = html("fieldset", {}, heading, html("div", { className: "options" }, ...inputs));
  (options.length ? element : inputs[0]).setAttribute("aria-labelledby", heading.id);
  return Object.assign(element, { question });
}

function isLacking({ question }) {
  return question.required && (draft.answers[question.key]?.length ?? 0) !== question.picks;
}

function refresh() {
  for (const each of form.querySelectorAll("fieldset")) {
    const { key, picks } = each.question;
    if (picks > 1) each.querySelector("small").textContent = `${draft.answers[key]?.length ?? 0} / ${picks}`;
    if (!isLacking(each)) each.classList.remove("missing");
  }
  form.hidden = draft.done;
  find("#thanks").hidden = !draft.done;
}

function begin() {
  const aboutFonts = survey.questions.filter((each) => isFont(each.picture));
  const order = [...survey.questions.filter((each) => !aboutFonts.includes(each)), ...shuffled(aboutFonts)];
  find("#questions").replaceChildren(...order.map(fieldset));
  refresh();
}

form.oninput = () => {
  const data = new FormData(form);
  store({ answers: Object.fromEntries(survey.questions.map(({ key }) => [key, data.getAll(key)])) });
  refresh();
};

form.onsubmit = async (event) => {
  event.preventDefault();
  const lacking = [...form.querySelectorAll("fieldset")].filter(isLacking);
  trouble(lacking.length ? "missing" : null);
  lacking.forEach((each) => each.classList.add("missing"));
  if (lacking.length) return lacking[0].scrollIntoView();

  find("#send").disabled = true;
  const { status } = await fetch("answers", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ survey: survey.id, id: draft.id, answers: draft.answers }),
    signal: AbortSignal.timeout?.(40000),
  }).catch(() => ({}));
  find("#send").disabled = false;
  if (status !== 204) trouble(status in TROUBLES ? status : "unsent");
  if (status === 204 || status === 409) {
    store({ done: true, answers: {} });
    refresh();
    find("#thanks").focus();
  }
};

find("#another").onclick = () => {
  store({ id: newId(), answers: {}, done: false });
  trouble(null);
  begin();
};

find("#trial").hidden = !survey.synthetic;
begin();
