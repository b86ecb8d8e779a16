// Moves a Domain on the map by pointer or by arrow keys. The form's boxes hold where it stands.
(() => {
  const form = document.querySelector(".placing");
  const ground = form.querySelector(".ground");
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const within = (share) => Math.min(Math.max(Math.round(share), 0), 100);

  for (const pin of form.querySelectorAll(".pin")) {
    const boxes = ["across", "down"].map((axis) => form.elements[axis + pin.dataset.domain]);
    const { cx, cy } = pin.querySelector("circle");
    const draw = () => {
      const [across, down] = boxes.map((box) => parseInt(box.value, 10));
      if (isNaN(across + down)) return pin.removeAttribute("transform");
      const { x, width, height } = ground.getBBox();
      const shift = [x + width * within(across) / 100 - cx.baseVal.value, height * within(down) / 100 - cy.baseVal.value];
      pin.setAttribute("transform", `translate(${shift})`);
    };
    const put = (shares) => {
      boxes.forEach((box, axis) => { box.value = within(shares[axis]); });
      draw();
    };
    boxes.forEach((box) => box.addEventListener("input", draw));
    pin.setAttribute("tabindex", "0");
    pin.setAttribute("role", "application");
    pin.setAttribute("aria-describedby", "how-to-place");
    pin.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      put(boxes.map((box, axis) => parseInt(box.value || 50, 10) + step[axis] * (event.shiftKey ? 10 : 1)));
    });
    pin.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      pin.focus();
      pin.setPointerCapture(event.pointerId);
    });
    pin.addEventListener("pointermove", (event) => {
      if (!pin.hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = ground.getBoundingClientRect();
      put([100 * (event.clientX - left) / width, 100 * (event.clientY - top) / height]);
    });
    draw();
  }
})();
