// A large picture opens over the page, to pan and zoom. Without this, the link opens it by itself.

function openLarge(link) {
  const dialog = document.createElement("dialog");
  dialog.className = "viewer";
  dialog.ariaLabel = link.firstChild.alt;
  dialog.innerHTML = `<div class="stage" tabindex="0" role="group" aria-label="The picture. The arrow keys move it."><img alt="" draggable="false"></div>
    <form method="dialog"><button type="button" value="1.5" aria-label="Zoom in">+</button><button type="button" value="0.667" aria-label="Zoom out">−</button><button>Close</button></form>`;
  const stage = dialog.firstChild, image = stage.firstChild, fingers = new Map();
  Object.assign(image, { src: link.href, alt: link.firstChild.alt });

  // The point at (x, y) stays where it is.
  function zoom(by, x = stage.clientWidth / 2, y = stage.clientHeight / 2) {
    const was = image.getBoundingClientRect(), fits = image.naturalWidth * Math.min(stage.clientWidth / image.naturalWidth, stage.clientHeight / image.naturalHeight, 1);
    image.width = Math.min(Math.max(was.width * by, fits), 2 * image.naturalWidth);
    const now = image.getBoundingClientRect(), grew = now.width / was.width;
    stage.scrollBy(now.x + (x - was.x) * grew - x, now.y + (y - was.y) * grew - y);
  }

  image.onload = () => zoom(0);
  stage.onwheel = (event) => { event.preventDefault(); zoom(1.0015 ** -event.deltaY, event.x, event.y); };
  stage.ondblclick = ({ x, y }) => zoom(2, x, y);
  stage.onpointerdown = (event) => { fingers.set(event.pointerId, event); stage.setPointerCapture(event.pointerId); };
  stage.onpointerup = stage.onpointercancel = ({ pointerId }) => fingers.delete(pointerId);
  stage.onpointermove = (now) => {
    const was = fingers.get(now.pointerId), other = [...fingers.values()].find((each) => each !== was);
    if (!was) return;
    const apart = ({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
    if (other) zoom(apart(now) / apart(was), other.x, other.y);
    else stage.scrollBy(was.x - now.x, was.y - now.y);
    fingers.set(now.pointerId, now);
  };
  dialog.onclick = ({ target }) => target.type === "button" && zoom(target.value);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.zoom");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openLarge(link);
});
