// Tapping a diagram fills in the form beside it or, with no form, picks out one member's links.
// The lists and the words under the diagram do the same jobs without this file.

function pick(form, end) {
  const shown = [...form.querySelectorAll("[data-pick]")].filter((row) => row.offsetParent);
  const inputs = shown.flatMap((row) => [...row.querySelectorAll("select, input")]);
  const lists = inputs.filter((input) => [...(input.options ?? [])].some((o) => o.value === end));
  let changed = lists.find((list) => !list.value);
  if (lists.length) {
    // With every list filled, a tap starts over from the first.
    if (!changed) for (const list of lists) list.value = "";
    changed ??= lists[0];
    changed.value = end;
  } else if ((changed = inputs.find((box) => box.type === "checkbox" && box.value === end))) {
    changed.checked = !changed.checked;
  }
  changed?.dispatchEvent(new Event("input", { bubbles: true }));
}

function pickOut(svg, end) {
  svg.pickedOut = end === svg.pickedOut ? undefined : end;
  for (const part of svg.querySelectorAll("[data-link]")) {
    const touches = [part.dataset.link, part.dataset.from, part.dataset.to].includes(svg.pickedOut);
    part.classList.toggle("aside-from-it", Boolean(svg.pickedOut) && !touches);
  }
}

document.addEventListener("click", (event) => {
  const svg = event.target.closest(".web > svg");
  if (!svg) return;
  const end = event.target.closest("[data-end]")?.dataset.end;
  const form = svg.closest("form.picking");
  if (!form) pickOut(svg, end);
  else if (end) pick(form, end);
});
