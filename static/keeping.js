// A half-filled form is kept in its tab, so that one can look something up and come back.
// The boxes that posts are written in have drafts of their own.

for (const form of document.querySelectorAll("form[data-keep]")) {
  const key = `form ${location.pathname}${location.search} ${form.elements.acting_seat.value}`;
  const box = form.querySelector("[data-box]"), drafted = box?.dataset.keeps.split(" ") ?? [];
  const ours = (field) => field.name && !box?.contains(field) && !drafted.includes(field.name);
  const fields = [...form.querySelectorAll("input:not([type=hidden]), select, textarea")].filter(ours);
  const ticks = (field) => ["checkbox", "radio"].includes(field.type);
  const served = (field) => field.options ? field.querySelector("[selected]")?.value : ticks(field) ? field.defaultChecked && field.value : field.defaultValue;

  // What was sent has been acted on, unless this page is the site handing it back.
  const handedBack = form.dataset.keep === "sent";
  const stored = JSON.parse(sessionStorage.getItem(key));
  const page = JSON.stringify([form.elements.turn.value, ...fields.filter(served).map((field) => [field.name, served(field)])]);
  let kept = stored && (handedBack || !stored.sent) ? stored : { page, values: {}, words: {} };
  const store = (sent) => sessionStorage.setItem(key, JSON.stringify({ ...kept, sent }));
  const forget = () => sessionStorage.removeItem(key);

  function say(...parts) {
    const note = Object.assign(document.createElement("p"), { className: "note", role: "status" });
    note.append(...parts);
    form.insertAdjacentElement("beforebegin", note); // a field named "before" would hide form.before
  }

  function restore(field) {
    const values = kept.values[field.name];
    const [part, value] = ticks(field) ? ["checked", values.includes(field.value)] : ["value", values[0]];
    if (field[part] === value) return false;
    field[part] = value;
    field.closest("details")?.setAttribute("open", "");
    // Once htmx is listening, so that a live preview catches up.
    addEventListener("load", () => field.dispatchEvent(new Event("input", { bubbles: true })));
    return true;
  }

  const typedIn = handedBack ? [] : fields.filter((field) => Object.hasOwn(kept.values, field.name));
  const withdrawn = ({ name, options }) => options && ![...options].some((each) => each.value === kept.values[name][0]);
  if (!handedBack && (kept.page !== page || typedIn.some(withdrawn))) {
    // Laid over a form that has changed, it would make a mixture that nobody typed.
    const words = Object.values(kept.words).filter(Boolean).map((each) => ` “${each}”`);
    if (Object.keys(kept.values).length) say("Things have changed since you left this half filled, so it starts afresh.", words.length ? ` You had written:${words.join(";")}` : "");
    kept = { page, values: {}, words: {} };
  } else if (typedIn.filter(restore).length) {
    const undo = Object.assign(document.createElement("button"), { className: "as-link", textContent: box ? "Clear all but the post" : "Start again" });
    undo.addEventListener("click", () => { forget(); location.replace(location.pathname + location.search); });
    say("This is as you left it, and has not been sent. ", undo);
  }
  store(false);

  form.addEventListener("input", ({ target }) => {
    if (!fields.includes(target)) return;
    kept.values[target.name] = new FormData(form).getAll(target.name);
    if (target.matches("textarea, [type=text]:not(.figure)")) kept.words[target.name] = target.value;
    store(false);
  });
  form.addEventListener("submit", (event) => event.defaultPrevented || store(true));
  form.querySelector("[data-forget]")?.addEventListener("click", forget);
}
