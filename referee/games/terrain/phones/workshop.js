// The easel only traces a finger. The host turns each stroke into scenery and sends the card back.
const $ = (id) => document.getElementById(id);
const page = document.body.dataset;
const queue = [];
const MOST_POINTS = 1500;
let tool = "", stroke = null, toastTimer;

function toast(text, rule) {
  $("toast").textContent = rule ? `${text} (Rule ${rule.split(":").pop()})` : text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 7000);
}

function choose(wanted) {
  const buttons = [...document.querySelectorAll("[data-tool]")];
  const chosen = buttons.find((button) => button.dataset.tool === wanted) ?? buttons[0];
  for (const button of buttons) button.removeAttribute("aria-pressed");
  chosen?.setAttribute("aria-pressed", "true");
  tool = chosen?.dataset.tool ?? "";
  $("hint").textContent = `North is at the top. ${chosen?.dataset.hint ?? ""}`;
}

function show({ regions, revision, note }) {
  const pad = $("pad");
  guard.changing();
  for (const [name, html] of Object.entries(regions)) $(name).innerHTML = html;
  // The old pad stays, since a finger may be on it already.
  if (pad && $("pad")?.getAttribute("viewBox") === pad.getAttribute("viewBox")) {
    pad.setAttribute("aria-label", $("pad").getAttribute("aria-label"));
    $("pad").replaceWith(pad);
  }
  page.revision = revision;
  choose(tool);
  if (note) toast(note);
}

function send(message) {
  $("toast").hidden = true;
  page.busy = "1";
  guard.waiting(true);
  if (queue.push(message) === 1) drain();
}

// A change that gets no reply is sent again on the same revision, so it counts once at most.
async function drain() {
  while (queue.length) {
    const { photo, trace, ...message } = queue[0];
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), photo ? 90000 : 8000);
    const body = photo ?? JSON.stringify({ ...message, revision: Number(page.revision) });
    const request = { method: "POST", body, signal: late.signal };
    const reply = await fetch(`${page.base}/workshop${photo ? "/photo" : ""}`, request).catch(() => null);
    const said = await reply?.json().catch(() => null);
    clearTimeout(timer);
    $("link").hidden = Boolean(said || photo);
    if ((!said && !photo) || reply?.status === 429) {
      await new Promise((resolve) => setTimeout(resolve, said ? 100 : 1000));
      continue;
    }
    queue.shift();
    trace?.remove();
    if (!said) toast("The photo didn't get through. Try again.");
    else if (reply.status === 404) return location.reload();
    else if (said.error) toast(said.error, said.rule);
    else show(said);
    if (reply?.status === 409) queue.unshift({ do: "look" });
  }
  page.busy = "";
  guard.waiting(false);
}

function extend({ clientX, clientY }) {
  const at = new DOMPoint(clientX, clientY).matrixTransform(stroke.pad.getScreenCTM().inverse());
  const last = stroke.points.at(-1);
  if (stroke.points.length >= MOST_POINTS || (last && Math.hypot(last.x - at.x, last.y - at.y) < 4)) return;
  stroke.points.push(at);
  stroke.trace.setAttribute("points", [stroke.points[0], ...stroke.points].map(({ x, y }) => `${x},${y}`).join(" "));
}

document.addEventListener("pointerdown", (event) => {
  const pad = event.target.closest("#pad");
  if (!pad || stroke) return;
  const trace = pad.appendChild(document.createElementNS(pad.namespaceURI, "polyline"));
  stroke = { pad, trace, points: [], finger: event.pointerId };
  extend(event);
});
// Or a quick stroke counts as a flick, and the browser swallows the next tap to stop it.
document.addEventListener("touchstart", (event) => event.target.closest("#pad") && event.preventDefault(), { passive: false });
document.addEventListener("pointermove", (event) => stroke?.finger === event.pointerId && extend(event));
document.addEventListener("pointerup", (event) => {
  if (stroke?.finger !== event.pointerId) return;
  extend(event);
  const { width, height } = stroke.pad.dataset;
  const points = stroke.points.map(({ x, y }) => [Number((x / width).toFixed(4)), Number((y / height).toFixed(4))]);
  send({ do: "stroke", what: tool, points, trace: stroke.trace });
  stroke = null;
});
document.addEventListener("pointercancel", (event) => {
  if (stroke?.finger !== event.pointerId) return;
  stroke.trace.remove();
  stroke = null;
});

document.addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset;
  if (data?.tool) choose(data.tool);
  else if (data?.do && (!data.confirm || confirm(data.confirm))) send({ do: data.do, what: data.what ?? "" });
});
document.addEventListener("change", ({ target }) => {
  const [photo] = target.files ?? [];
  if (photo?.size > 25 * 1024 * 1024) toast("A photo is limited to 25 MB.");
  else if (photo) send({ photo });
  target.value = "";
});
choose("");
