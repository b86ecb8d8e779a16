// The box that prose is written in: its drafts, preview, quotations, pictures and pasting.

const LARGEST_UPLOAD = 30 * 1024 * 1024;
const FORMATTED = /<(b|strong|i|em|u|h[1-6]|li|table|a)\b|font-weight: ?(bold|[6-9]00)|font-style: ?italic|mso-/i;

for (const box of document.querySelectorAll("[data-box]")) {
  const part = (name) => box.querySelector(`[data-${name}]`);
  const text = box.querySelector("textarea"), form = text.form, isPost = "post" in box.dataset;
  const site = box.dataset.box || document.body.dataset.game || "/writing/";
  // A post's box has its draft put in it by the site. Any other is only offered its own.
  const draft = form.elements.draft, place = box.dataset.place ?? `${location.pathname} ${text.name}`;
  let timer, failing, queue = Promise.resolve();

  async function ask(path, fields) {
    const body = new FormData();
    for (const name of ["csrfmiddlewaretoken", "acting_seat"]) if (form.elements[name]) body.append(name, form.elements[name].value);
    for (const [name, value] of fields) body.append(name, value);
    const response = await fetch(path.startsWith("/") ? path : site + path, { method: "POST", body, keepalive: body.has("text") && text.value.length < 15000 })
      .catch(() => { throw new Error("You are offline."); });
    // A proxy answers in its own words, so the status is all there is to go by.
    const answer = response.status === 413 ? { error: "That is too large for this site to take." } : await response.json()
      .catch(() => { throw new Error(response.status >= 500 ? "The site is not answering." : "You are signed out, or no longer in this game."); });
    if (answer.error) throw Object.assign(new Error(answer.error), { refused: true });
    return answer;
  }

  // One at a time, since each save replaces the draft that the last one made.
  function save() {
    clearTimeout(timer);
    timer = null;
    queue = queue.then(async () => {
      const sent = text.value, { audience, editing, keeps = "" } = box.dataset;
      const beside = [...new FormData(form)].filter(([name]) => keeps.split(" ").includes(name));
      try {
        const answer = await (isPost
          ? ask("drafts/save/", [...Object.entries({ text: sent, draft: draft.value, place, audience, editing, keeps }), ...beside])
          : ask("box/", Object.entries({ text: sent, place, private: "private" in box.dataset || "" })));
        failing = false;
        if (isPost) draft.value = answer.draft;
        part("readers").innerHTML = answer.readers ?? "";
        part("shown").innerHTML = answer.preview;
        part("saved").textContent = answer.draft ? box.dataset.note ?? "Draft saved." : "";
        if (isPost && sent === text.value) form.dispatchEvent(new Event("drafted")); // for keeping.js
      } catch (error) {
        failing = !error.refused;
        part("saved").textContent = `Not saved, but kept in this browser. ${error.message}`;
      }
    });
    return queue;
  }

  function changed() {
    part("saved").textContent = "";
    timer ??= setTimeout(save, 1500);
  }

  function append(block) {
    text.setSelectionRange(text.value.length, text.value.length);
    putApart(text, block);
  }

  async function upload(file) {
    part("saved").textContent = "Uploading…";
    try {
      if (file.size > LARGEST_UPLOAD) throw new Error("A picture can be 30 MB at most.");
      put(text, (await ask("pictures/", [["picture", file]])).text);
    } catch (error) {
      part("saved").textContent = "";
      part("readers").innerHTML = "<span class=hitch></span>";
      part("readers").firstChild.textContent = error.message;
    }
  }

  // The plain words go in at once. If they are still as they were, their formatting then follows.
  function paste({ clipboardData }) {
    const [html, words] = ["text/html", "text/plain"].map((type) => clipboardData.getData(type));
    if (clipboardData.files.length && !words) return upload(clipboardData.files[0]);
    if (!FORMATTED.test(html)) return;
    const start = text.selectionStart, after = text.value.length - text.selectionEnd;
    setTimeout(async () => {
      const pasted = text.value, marked = await ask("/writing/paste/", [["html", html]]).catch(() => null);
      if (!marked?.text || text.value !== pasted) return;
      text.setSelectionRange(start, pasted.length - after);
      put(text, words.match(/^ */)[0] + marked.text + words.match(/ *$/)[0]);
    });
  }

  function offer({ text: kept, at }) {
    if ([text.value, text.defaultValue].some((each) => each.trim() === kept)) return;
    const use = () => { text.select(); put(text, kept); other.remove(); };
    const discard = () => { ask("box/", [["place", place], ["text", ""]]); other.remove(); };
    const buttons = Object.entries({ "Put it in the box": use, "Discard it": discard }).map(([label, onclick]) => make("button", { type: "button", className: "quiet small", onclick }, label));
    const other = make("details", { className: "other-draft", open: !text.value }, make("summary", {}, `Your draft of ${at}`),
      make("textarea", { readOnly: true, rows: 4, value: kept, ariaLabel: `Draft of ${at}` }), make("div", { className: "links" }, ...buttons));
    box.append(other);
  }

  function equip(people) {
    const choose = () => make("input", { type: "file", accept: "image/*,.heic,.avif", onchange: ({ target }) => upload(target.files[0]) }).click();
    const preview = (_, button) => {
      part("shown").hidden = !part("shown").hidden;
      button.ariaPressed = !part("shown").hidden;
      save();
    };
    addToolbar(text, { isPost, people: "private" in box.dataset && people, more: { Picture: choose, Preview: preview } });
  }

  if (isPost) {
    equip(JSON.parse(box.dataset.others));
    form.addEventListener("change", ({ target }) => box.dataset.keeps.split(" ").includes(target.name) && text.value && save());
  } else {
    box.append(make("input", { type: "hidden", name: "form_draft", value: place }));
    ask("box/", [["place", place]]).catch(() => ({ others: {} })).then(({ kept, others }) => { equip(others); if (kept) offer(kept); });
  }
  text.addEventListener("input", changed);
  text.addEventListener("paste", paste);
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    if (failing || !navigator.onLine) { // sending it now would only leave the page
      event.preventDefault();
      form.sentAt = undefined;
      save().then(() => failing || form.requestSubmit(event.submitter));
      return;
    }
    clearTimeout(timer);
    timer = null;
  });
  document.addEventListener("visibilitychange", () => timer && save());

  for (const button of box.querySelectorAll("[data-use]")) {
    button.hidden = false;
    button.addEventListener("click", () => append(button.closest("details").querySelector("textarea").value));
  }
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-quote]");
    if (!link || !isPost) return;
    event.preventDefault();
    link.closest("details").open = false;
    ask(link.dataset.quote, []).then(
      (quotation) => append(quotation.text),
      () => alert("That post cannot be quoted now. It may have been deleted."),
    );
  });
}
