// A half-filled form is kept in its tab, so that one can look something up and come back.
// The boxes that posts are written in have drafts of their own.

for (const form of document.querySelectorAll("form[data-keep]")) {
  const { turn, chair } = form.elements;
  const key = `form ${location.pathname}${location.search} ${chair.value} ${turn.value}`;
  const kept = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  const forget = () => sessionStorage.removeItem(key);
  const ticks = (field) => ["checkbox", "radio"].includes(field.type);

  const restored = [...form.elements].filter((field) => {
    if (!Object.hasOwn(kept, field.name)) return false;
    const values = kept[field.name];
    if (field.options && ![...field.options].some((option) => option.value === values[0])) return false;
    const [part, value] = ticks(field) ? ["checked", values.includes(field.value)] : ["value", values[0]];
    if (field[part] === value) return false;
    field[part] = value;
    return true;
  });
  if (restored.length) {
    const note = Object.assign(document.createElement("p"), { className: "note", role: "status" });
    const undo = Object.assign(document.createElement("button"), { className: "as-link", textContent: "Start again" });
    undo.addEventListener("click", () => { forget(); location.replace(location.pathname + location.search); });
    note.append("This is as you left it, and has not been sent. ", undo);
    form.before(note);
    for (const field of restored) field.closest("details")?.setAttribute("open", "");
    // Once htmx is listening, so that a live preview catches up.
    addEventListener("load", () => {
      for (const field of restored) field.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  form.addEventListener("input", ({ target }) => {
    if (!target.name || target.closest("[data-box]")) return;
    kept[target.name] = new FormData(form).getAll(target.name);
    sessionStorage.setItem(key, JSON.stringify(kept));
  });
  form.addEventListener("submit", (event) => event.defaultPrevented || forget());
  form.querySelector("[data-forget]")?.addEventListener("click", forget);
}
