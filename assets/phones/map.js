// Dragging, pinching and tapping the map. Which place a tap means is the host's business.
function wireMap(svg, onTap) {
  const { width, height } = svg.viewBox.baseVal;
  const whole = [0, 0, width, height];
  const fingers = new Map();
  let view = whole, asked = whole, wanted = "", moved = 0;

  function show([x, y, w, h]) {
    asked = [x, y, w, h];
    const frame = svg.getBoundingClientRect();
    if (!frame.width) return;
    const shape = frame.width / frame.height;
    const wide = Math.min(Math.max(w, h * shape, width / 14), Math.max(width, height * shape));
    const high = wide / shape;
    const within = (start, size, most) => (size > most ? (most - size) / 2 : Math.min(Math.max(start, 0), most - size));
    view = [within(x + (w - wide) / 2, wide, width), within(y + (h - high) / 2, high, height), wide, high];
    svg.setAttribute("viewBox", view.join(" "));
  }
  const onBoard = (x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
  function zoom(factor, { x, y }) {
    factor = Math.min(factor, (view[2] * 14) / width);
    show([x - (x - view[0]) / factor, y - (y - view[1]) / factor, view[2] / factor, view[3] / factor]);
  }
  function focus() {
    const box = wanted.split(" ").map(Number);
    const grow = Math.max(0, width / 4 - box[2]) / 2;
    show([box[0] - grow, box[1], box[2] + 2 * grow, box[3]]);
  }

  svg.addEventListener("pointerdown", (event) => {
    if (!fingers.size) moved = 0;
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    const was = fingers.get(event.pointerId);
    if (!was) return;
    const now = [event.clientX, event.clientY];
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    fingers.set(event.pointerId, now);
    moved += other ? 99 : apart(was, now);
    if (other) return zoom(apart(now, other) / (apart(was, other) || 1), onBoard(...other));
    const from = onBoard(...was), to = onBoard(...now);
    if (moved > 10) show([view[0] + from.x - to.x, view[1] + from.y - to.y, view[2], view[3]]);
  });
  svg.addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId) || moved > 10) return;
    const at = onBoard(event.clientX, event.clientY);
    // Where places are smaller than a fingertip, a tap goes closer instead of guessing.
    const across = svg.getScreenCTM().a * Math.sqrt((width * height) / svg.dataset.places);
    const tap = guard.onMap(event);
    if (!tap) return;
    if (across < 26) zoom(64 / across, at);
    else onTap(at, tap.again);
  });
  svg.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), onBoard(event.clientX, event.clientY));
  }, { passive: false });
  document.getElementById("zoom").addEventListener("click", () => {
    if (view[2] < width * 0.99 || view[3] < height * 0.99) show(whole);
    else zoom(2.5, { x: view[0] + view[2] / 2, y: view[1] + view[3] / 2 });
  });
  // A phone may be turned, and a roll's form takes the map's room for a while.
  new ResizeObserver(() => show(asked)).observe(svg);

  // A small screen follows the places on offer; a large one shows them all anyway.
  return () => {
    const box = svg.querySelector("[data-focus]")?.dataset.focus;
    if (!box || box === wanted) return;
    wanted = box;
    if (svg.getBoundingClientRect().width < 600) focus();
  };
}
