// What is typed into a form stays in this browser until the site says that it has taken it.
// It outlasts a reload, Back, a network cut and a closed tab, and is offered in a second tab.

const KEPT = `kept ${document.body.dataset.user} `, KEPT_FOR = 14 * 24 * 60 * 60 * 1000;
const thisTab = sessionStorage.tab ??= Math.random().toString(36).slice(2);
const keptUnder = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix))
  .map((key) => ({ ...JSON.parse(localStorage[key]), key })).sort((a, b) => b.at - a.at);

// A record goes together with the one in another tab that it began as a copy of.
function forget({ key, copyOf }) {
  localStorage.removeItem(key);
  if (copyOf && JSON.parse(localStorage.getItem(copyOf.key))?.at === copyOf.at) localStorage.removeItem(copyOf.key);
}

// The site names the address of a form that it has acted on in a cookie.
const taken = document.cookie.match(/(?:^|; )taken=([^;]*)/)?.[1];
if (taken) document.cookie = "taken=; Max-Age=0; Path=/";
for (const record of keptUnder(KEPT)) {
  const done = taken && record.sentTo === decodeURIComponent(taken) && record.key.endsWith(thisTab);
  if (done || Date.now() - record.at > KEPT_FOR) forget(record);
}
document.querySelector("form[data-signs-out]")?.addEventListener("submit", () => keptUnder(KEPT).forEach(forget));

function keep(form) {
  const box = form.querySelector("[data-box][data-post]"), post = box?.querySelector("textarea");
  // A thread's box is the same on each of its pages.
  const address = form.getAttribute("action")?.split("#")[0] ?? location.pathname + location.search;
  const place = `${KEPT}${address} ${form.elements.acting_seat?.value ?? ""} `, key = place + thisTab;
  const fields = [...form.querySelectorAll("input:not([type=hidden], [type=file], [type=password]), select[name], textarea[name]")];
  const ticks = (field) => ["checkbox", "radio"].includes(field.type);
  const served = (field) => field.options ? field.querySelector("[selected]")?.value : ticks(field) ? field.defaultChecked && field.value : field.defaultValue;
  // The site keeps drafts of a post and of what is beside it, so those differ from visit to visit.
  const drafted = (field) => field === post || box?.dataset.keeps.split(" ").includes(field.name);
  const page = JSON.stringify([form.elements.turn?.value, ...fields.filter((field) => served(field) && !drafted(field)).map((field) => [field.name, served(field)])]);

  const found = keptUnder(place), earlier = found.find((each) => each.key === key) ?? found[0];
  let kept = { page, values: {}, words: {}, ...earlier, key };
  if (earlier && earlier.key !== key) Object.assign(kept, { copyOf: { key: earlier.key, at: earlier.at }, sentTo: null });
  const store = (sentTo) => Object.keys(kept.values).length
    ? localStorage.setItem(key, JSON.stringify({ ...kept, sentTo, at: Date.now() })) : forget(kept);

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
    if (field === post) form.elements.draft.value = ""; // the draft that was in the box stays as another
    // Once htmx is listening, so that a live preview catches up.
    addEventListener("load", () => field.dispatchEvent(new Event("input", { bubbles: true })));
    return field !== post;
  }

  const typedIn = fields.filter((field) => Object.hasOwn(kept.values, field.name));
  const withdrawn = ({ name, options }) => options && ![...options].some((each) => each.value === kept.values[name][0]);
  if (document.body.dataset.handedBack) {
    // This page holds what was sent. The record stays, in case the reader looks elsewhere first.
  } else if (kept.page !== page || typedIn.some(withdrawn)) {
    // Laid over a form that has changed, it would make a mixture that nobody typed.
    const words = Object.entries(kept.words).filter(([name, text]) => text && name !== post?.name).map(([, text]) => ` “${text}”`);
    if (words.length || typedIn.some((field) => !drafted(field))) say("Things have changed since you left this half filled, so it starts afresh.", words.length ? ` You had written:${words.join(";")}` : "");
    const own = typedIn.includes(post) ? { [post.name]: kept.values[post.name] } : {};
    kept = { ...kept, page, values: own, words: {} };
    if (typedIn.includes(post)) restore(post);
  } else if (typedIn.filter(restore).length) {
    const undo = Object.assign(document.createElement("button"), { className: "as-link", textContent: box ? "Clear all but the post" : "Start again" });
    undo.addEventListener("click", () => { forget(kept); location.replace(location.pathname + location.search); });
    say("This is as you left it, and has not been sent. ", undo);
  }
  // A tab that only shows another's words stores none, or they would come back once that one is sent.
  if (earlier?.key === key || !Object.keys(kept.values).length) store();

  form.addEventListener("input", ({ target }) => {
    const values = new FormData(form).getAll(target.name);
    if (!fields.includes(target) || JSON.stringify(values) === JSON.stringify(kept.values[target.name])) return;
    kept.values[target.name] = values;
    if (target.matches("textarea, [type=text]:not(.figure)")) kept.words[target.name] = target.value;
    store();
  });
  form.addEventListener("drafted", () => {
    for (const { name } of fields.filter(drafted)) delete kept.values[name];
    store();
  });
  form.addEventListener("submit", (event) => event.defaultPrevented || store(new URL(address, location).pathname));
  form.querySelector("[data-forget]")?.addEventListener("click", () => forget(kept));
}

for (const form of document.querySelectorAll("form[method=post]")) {
  if (form.matches("[data-keep]") || form.querySelector("textarea[name]")) keep(form);
}
