// The box that posts are written in: its toolbar, drafts, preview, quotations and pictures.

const LARGEST_UPLOAD = 5 * 1024 * 1024;

for (const box of document.querySelectorAll("[data-box]")) {
  const part = (name) => box.querySelector(`[data-${name}]`);
  const text = box.querySelector("textarea"), form = text.form, draft = form.elements.draft;
  let timer, failing, queue = Promise.resolve();

  async function ask(path, fields) {
    const body = new FormData();
    for (const name of ["csrfmiddlewaretoken", "acting_seat"]) body.append(name, form.elements[name].value);
    for (const [name, value] of fields) body.append(name, value);
    const response = await fetch(box.dataset.box + path, { method: "POST", body, keepalive: path !== "pictures/" && text.value.length < 15000 })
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
      const sent = text.value, { place, audience, editing, keeps } = box.dataset;
      const beside = [...new FormData(form)].filter(([name]) => keeps.split(" ").includes(name));
      try {
        const answer = await ask("drafts/save/", [...Object.entries({ text: sent, draft: draft.value, place, audience, editing, keeps }), ...beside]);
        failing = false;
        draft.value = answer.draft;
        part("readers").innerHTML = answer.readers;
        part("shown").innerHTML = answer.preview;
        part("saved").textContent = answer.draft ? box.dataset.note : "";
        if (sent === text.value) form.dispatchEvent(new Event("drafted")); // for keeping.js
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

  function put(before, after = "", sample = "") {
    const start = text.selectionStart, inside = text.value.slice(start, text.selectionEnd) || sample;
    text.focus();
    // The only way of inserting text that Ctrl-Z can undo.
    document.execCommand("insertText", false, before + inside + after);
    if (after) text.setSelectionRange(start + before.length, start + before.length + inside.length);
  }

  function append(block) {
    text.setSelectionRange(text.value.length, text.value.length);
    put(text.value.trim() && !text.value.endsWith("\n\n") ? `\n\n${block}` : block);
  }

  async function upload(file) {
    part("saved").textContent = "Uploading…";
    try {
      if (file.size > LARGEST_UPLOAD) throw new Error("A picture can be 5 MB at most.");
      put((await ask("pictures/", [["picture", file]])).text);
    } catch (error) {
      part("saved").textContent = "";
      part("readers").innerHTML = "<span class=hitch></span>";
      part("readers").firstChild.textContent = error.message;
    }
  }

  text.addEventListener("input", changed);
  text.addEventListener("paste", ({ clipboardData }) => {
    if (clipboardData.files.length && !clipboardData.getData("text")) upload(clipboardData.files[0]);
  });
  form.addEventListener("change", ({ target }) => box.dataset.keeps.split(" ").includes(target.name) && text.value && save());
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

  for (const tool of box.querySelectorAll("[data-wrap]")) {
    tool.addEventListener(tool.options ? "change" : "click", () => {
      put(...tool.dataset.wrap.split("|").map((tag) => tag.replace("*", () => tool.value)), tool.dataset.sample);
      if (tool.options) tool.value = "";
    });
  }
  part("upload").addEventListener("click", () => {
    const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
    chooser.addEventListener("change", () => upload(chooser.files[0]));
    chooser.click();
  });
  part("preview").addEventListener("click", ({ target }) => {
    part("shown").hidden = !part("shown").hidden;
    target.ariaPressed = !part("shown").hidden;
    save();
  });
  for (const button of box.querySelectorAll("[data-use]")) {
    button.hidden = false;
    button.addEventListener("click", () => append(button.closest("details").querySelector("textarea").value));
  }
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-quote]");
    if (!link) return;
    event.preventDefault();
    link.closest("details").open = false;
    ask(link.dataset.quote.slice(box.dataset.box.length), []).then(
      (quotation) => append(quotation.text),
      () => alert("That post cannot be quoted now. It may have been deleted."),
    );
  });
  box.querySelector(".toolbar").hidden = false;
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});
