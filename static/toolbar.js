// The toolbar over a box for prose, its shortcuts, and the completion of names.

const INKS = ["red", "orange", "gold", "green", "teal", "blue", "purple", "pink", "brown", "grey"];
const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const options = (labels) => Object.entries(labels).map(([value, label]) => new Option(label, value));

// The only way of inserting text that Ctrl-Z can undo.
function put(text, before, after = "", sample = "") {
  const start = text.selectionStart, inside = after && (text.value.slice(start, text.selectionEnd) || sample);
  text.focus();
  document.execCommand("insertText", false, before + inside + after);
  if (after) text.setSelectionRange(start + before.length, start + before.length + inside.length);
}

function putApart(text, block) {
  const before = text.value.slice(0, text.selectionStart);
  put(text, (before.trim() ? "\n\n".slice(before.match(/\n{0,2}$/)[0].length) : "") + block);
}

// Asks for a few values in a dialog, and inserts what `write` makes of them.
function build(text, title, fields, write) {
  const shown = make("output"), form = make("form", { method: "dialog" }, make("h2", { id: "building" }, title));
  for (const [name, [label, field]] of Object.entries(fields)) {
    Object.assign(field, { name, id: `building-${name}` });
    form.append(field.type === "checkbox" ? make("label", { className: "tick" }, field, label) : make("div", { className: "field" }, make("label", { htmlFor: field.id }, label), field));
  }
  const cancel = make("button", { type: "button", className: "quiet", onclick: () => dialog.close() }, "Cancel");
  form.append(shown, make("div", { className: "actions" }, make("button", { value: "insert" }, "Insert"), cancel));
  const dialog = make("dialog", { className: "builder" }, form), written = () => write(Object.fromEntries(new FormData(form)));
  dialog.setAttribute("aria-labelledby", "building");
  (form.oninput = () => { shown.value = written().trim(); })();
  dialog.onclose = () => {
    text.blur(); // closing gives the box its focus back, but not its caret
    text.focus();
    if (dialog.returnValue) (written().includes("\n") ? putApart : put)(text, written());
    dialog.remove();
  };
  document.body.append(dialog);
  dialog.showModal();
}

const number = (value, min, max) => make("input", { type: "number", value, min, max, required: true });
const tick = () => make("input", { type: "checkbox" });
const selected = (text) => text.value.slice(text.selectionStart, text.selectionEnd);

const buildDice = (text) => build(text, "Roll dice", {
  count: ["How many", number(1, 1, 200)],
  die: ["Die", make("select", {}, ...options({ d20: "d20", d4: "d4", d6: "d6", d8: "d8", d10: "d10", d12: "d12", d100: "d100", dF: "Fate", "d10>=7dbl10": "The Mandate's pool" }))],
  how: ["Count", make("select", {}, ...options({ "": "Them all", kh1: "The highest", kl1: "The lowest", dl1: "All but the lowest", "!": "Top faces roll again" }))],
  bonus: ["Add", number(0, -999, 999)],
  label: ["What it is for", make("input")],
  secret: ["Only the GMs see the result", tick()],
}, ({ count, die, how, bonus, label, secret }) => {
  const tag = secret ? "gmroll" : "roll", name = label.replace(/[[\]]/g, "").trim();
  return `[${tag}${name && `=${name}`}]${count}${die}${how}${bonus > 0 ? `+${+bonus}` : bonus < 0 ? +bonus : ""}[/${tag}]`;
});

const buildPoll = (text) => build(text, "Ask for a vote", {
  question: ["Question", make("input", { required: true })],
  choices: ["Options, one on each line", make("textarea", { rows: 3, required: true })],
  closes: ["Closes, if ever", make("input", { type: "datetime-local" })],
  several: ["Several can be chosen", tick()],
  secret: ["Secret", tick()],
}, ({ question, choices, closes, several, secret }) => {
  const terms = [question.replace(/[[\];|]/g, ""), several && "several", secret && "secret", closes && `closes ${closes.replace("T", " ")}`];
  return `[poll=${terms.filter(Boolean).join("; ")}]\n${choices.trim()}\n[/poll]\n\n`;
});

const buildLink = (text) => build(text, "Add a link", {
  to: ["An address, or the title of a wiki page", make("input", { required: true })],
  words: ["Words to show", make("input", { value: selected(text) })],
}, ({ to, words }) => !/^(https?:|mailto:|www\.)/i.test(to.trim()) ? `[[${to}${words && `|${words}`}]]`
  : words ? `[url=${to.trim()}]${words}[/url]` : `[url]${to.trim()}[/url]`);

const buildTable = (text) => build(text, "Add a table", { columns: ["Columns", number(2, 1, 12)], rows: ["Rows", number(2, 1, 50)] }, ({ columns, rows }) => {
  const row = (cell) => `|${` ${cell} |`.repeat(Math.max(Math.min(columns, 12), 1))}\n`;
  return `${row("Heading")}${row("---")}${row(" ").repeat(Math.max(Math.min(rows, 50), 1))}\n`;
});

const tagged = (name, value) => (text) => put(text, `[${name}${value ? `=${value}` : ""}]`, `[/${name}]`);
const listed = (mark) => (text) => putApart(text, selected(text).split("\n").map((line, place) => `${mark(place)} ${line}`).join("\n"));
const SHORTCUTS = { b: tagged("b"), i: tagged("i"), u: tagged("u"), k: buildLink };

// `people` has a name for each of those who can be written to, and `more` the box's own buttons.
function addToolbar(text, { isPost, people, more }) {
  const button = (label, act, name) => make("button", { type: "button", onclick: ({ currentTarget }) => act(text, currentTarget), ...(name && { ariaLabel: name, title: name }) }, label);
  const menu = (label, name, labels, act) => make("select", {
    ariaLabel: name,
    onchange({ target }) { const chosen = target.value; target.value = ""; if (chosen) act(chosen)(text); },
  }, ...options({ "": label }), ...labels.map(([value, shown]) => new Option(shown, value)));
  const rest = {
    Underline: tagged("u"), "Strike out": tagged("s"), Spoiler: tagged("spoiler"), "Out-of-character aside": tagged("ooc"), Centre: tagged("center"),
    "Numbered list": listed((place) => `${place + 1}.`), "Scene break": () => putApart(text, "---\n\n"), ...(isPost && { Poll: buildPoll }),
  };
  const tools = [
    button(make("b", {}, "B"), tagged("b"), "Bold"), button(make("i", {}, "I"), tagged("i"), "Italic"),
    button("Link", buildLink), button("List", listed(() => "*")), button("Table", buildTable), button("Quote", tagged("quote")),
    menu("Colour", "Colour", INKS.map((ink) => [ink, ink]), (ink) => tagged("color", ink)),
    menu("More", "More formatting", Object.keys(rest).map((name) => [name, name]), (name) => rest[name]),
    isPost && button("Dice", buildDice),
    people && menu("Private", "Make a passage private", [["GM", "The GMs"], ...Object.entries(people)], (name) => tagged("private", name)),
    ...Object.entries(more).map(([label, act]) => button(label, act)),
  ];
  text.before(make("div", { className: "toolbar", role: "group", ariaLabel: "Formatting" }, ...tools.filter(Boolean)));
  text.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    const act = event.key === "Enter" && text.form.matches(".composer") ? () => text.form.requestSubmit() : SHORTCUTS[event.key];
    if (act) { event.preventDefault(); act(text); }
  });
  if (people) completeNames(text, { GM: "The GMs", ...people }, isPost ? /(?:^|[\s(“"])@([^\s@]*)$|\[private=(?:[^\]\n]*, ?)?([^\],\n]*)$/i : /()\[private=(?:[^\]\n]*, ?)?([^\],\n]*)$/i);
}

// After an @ or in a private tag, names are offered under the box. Tab takes the first.
function completeNames(text, people, beforeTheCaret) {
  const offers = make("div", { className: "chips names", role: "group", ariaLabel: "Names" });
  text.after(offers);
  text.addEventListener("input", () => {
    const found = text.value.slice(Math.max(text.selectionStart - 200, 0), text.selectionStart).match(beforeTheCaret), begun = found && (found[2] ?? found[1]);
    const fitting = found ? Object.entries(people).filter(([name, called]) => `${name} ${called}`.toLowerCase().split(/[ (]/).some((word) => word.startsWith(begun.toLowerCase()))) : [];
    offers.replaceChildren(...fitting.slice(0, 6).map(([name, called]) => make("button", {
      type: "button", className: "chip",
      onclick() { text.setSelectionRange(text.selectionStart - begun.length, text.selectionStart); put(text, name + (found[2] === undefined ? " " : "")); offers.replaceChildren(); },
    }, called)));
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !event.shiftKey && offers.firstChild) { event.preventDefault(); offers.firstChild.click(); }
    if (event.key.startsWith("Arrow") || event.key === "Escape") offers.replaceChildren();
  });
  text.addEventListener("pointerdown", () => offers.replaceChildren());
}
