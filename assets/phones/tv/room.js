// The room's screen holds no game logic and keeps no time: the host sends each shot, and says how far into it we are.
const $ = (id) => document.getElementById(id);
const page = document.body.dataset, seated = false;
const make = (tag) => document.createElement(tag);
const stream = Math.random().toString(36).slice(2);
const SECONDS_A_PAGE = 6, clockSkew = page.now * 1000 - Date.now();
const drawn = {};
let source, heard = 0, groundAsked, stirTimer;

// A phone held upright gets the page that scrolls.
if (innerWidth < 700 && innerHeight > innerWidth) location.replace(`${page.base}?watch=1`);

// Words shrink until they fit, since nobody can scroll a television. Whatever moves is measured at rest.
function shrink(one, overflows) {
  one.style.fontSize = "";
  const size = parseFloat(getComputedStyle(one).fontSize);
  for (let share = 0.92; share > 0.3 && overflows(); share *= 0.92) one.style.fontSize = `${size * share}px`;
}

function fit(region) {
  for (const one of region.querySelectorAll(".fit")) {
    const parts = [...one.children].filter((part) => "offsetTop" in part);
    const span = (start, size) => Math.max(...parts.map((p) => p[start] + p[size])) - Math.min(...parts.map((p) => p[start]));
    const laidOut = () => span("offsetLeft", "offsetWidth") > one.clientWidth + 1 || span("offsetTop", "offsetHeight") > one.clientHeight + 1;
    shrink(one, parts.length ? laidOut : () => one.scrollHeight > one.clientHeight + 4);
  }
}

// Deals a card's lines out into pages. A heading goes with the line after it, and a list that fits a page is not split.
function paginate(card) {
  const sheet = card.querySelector(".page"), items = [...sheet.children];
  for (const item of items) item.hidden = false;
  const room = sheet.clientHeight, gap = parseFloat(getComputedStyle(sheet).rowGap), pages = [[]];
  const high = (some) => some.reduce((sum, item) => sum + item.offsetHeight + gap, -gap);
  let headings = [];
  for (const item of items) {
    if ("heading" in item.dataset) {
      headings.push(item);
      continue;
    }
    const next = [...headings, item], last = pages[pages.length - 1];
    shrink(item, () => high(next) > room);
    const end = items.findIndex((one, at) => at > items.indexOf(item) && "heading" in one.dataset);
    const list = [...headings, ...items.slice(items.indexOf(item), end < 0 ? undefined : end)];
    const together = headings.length && high(list) <= room ? list : next;
    if (last.length && high([...last, ...together]) > room) pages.push(next);
    else last.push(...next);
    headings = [];
  }
  // Nobody waits for the ninth page of the to-do list. The rest comes up as lines are ticked.
  if (card.dataset.lines) pages.splice(2);
  Object.assign(card, { pages, since: card.since ?? Date.now() });
  turnPage(card);
}

function turnPage(card) {
  const at = Math.floor((Date.now() - card.since) / 1000 / SECONDS_A_PAGE) % card.pages.length;
  for (const item of card.querySelector(".page").children) item.hidden = !card.pages[at].includes(item);
  const unshown = card.dataset.lines - card.pages.flat().length;
  card.querySelector(".folio").textContent = unshown > 0 ? `${unshown} more` : card.pages.length > 1 ? `${at + 1} of ${card.pages.length}` : "";
}

function layOut() {
  page.lobby = $("lobby").firstElementChild ? "1" : "";
  page.inviting = document.querySelector(".invitation") ? "1" : "";
  fit(document);
  document.querySelectorAll(".pages").forEach(paginate);
}

function hangUp() {
  source?.close();
  source = null;
  page.live = "";
}

function connect() {
  source?.close();
  heard = Date.now();
  source = new EventSource(`${page.base}/show?stream=${stream}`);
  let cue, first = true;
  source.onmessage = ({ data }) => {
    const { regions } = JSON.parse(data);
    heard = Date.now();
    if (regions.cue) cue = JSON.parse(regions.cue);
    // The host may have restarted, and counted its shots afresh.
    const fresh = first || cue.serial !== player.serial;
    for (const [name, html] of Object.entries(regions)) {
      if (name.startsWith("layer-")) player.addLayer(name, html);
      else if (name !== "cue" && $(name)) $(name).innerHTML = drawn[name] = html;
    }
    // A shot that is shown again is sent as no change, but must start again.
    for (const name of fresh ? ["act", "overlay", "picture"] : []) if ($(name) && !(name in regions)) $(name).innerHTML = drawn[name];
    page.layout = cue.layout;
    // A close-up keeps clear of the dice and the title. The whole map lies behind them.
    page.close = cue.camera && !calm.matches ? [".cast", ".herald"].filter((one) => $("act").querySelector(one)).join(" ") : "";
    layOut();
    if (fresh || cue.serial === null) player.play(cue);
    first = false;
    $("link").hidden = true;
    page.live = "1";
    if ($("ground") && !groundAsked) groundAsked = loadGround();
    tick();
  };
  source.addEventListener("ping", () => (heard = Date.now()));
  source.addEventListener("dead", () => location.replace(`${page.root}/tv`));
  source.onerror = async () => {
    source.close();
    $("link").hidden = false;
    page.live = "";
    heard = Date.now() - 11000;
    const reply = await fetch(`${page.base}/rules?numbers=`).catch(() => null);
    if (reply?.status === 404) location.replace(`${page.root}/tv`);
  };
}

async function loadGround() {
  const reply = await fetch(`${page.base}/map`).catch(() => null);
  const ground = reply?.ok && (await reply.text().catch(() => ""));
  if (ground) $("ground").innerHTML = ground;
  else setTimeout(loadGround, 2000);
}

function tick() {
  showTimeLeft(clockSkew);
  for (const card of document.querySelectorAll(".pages")) if (card.pages) turnPage(card);
  $("muted").hidden = !sound.isBlocked();
}

function stir() {
  document.body.classList.add("stirred");
  clearTimeout(stirTimer);
  stirTimer = setTimeout(() => document.body.classList.remove("stirred"), 6000);
}

for (const kind of ["pointermove", "pointerdown", "keydown"]) addEventListener(kind, stir);
// A remote's first press lands on the sound switch.
addEventListener("keydown", (event) => {
  if (document.activeElement !== document.body || event.key === "Tab") return;
  document.querySelector("[data-sound]").focus();
  event.preventDefault();
});
$("whole").addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()));
addEventListener("resize", () => {
  layOut();
  player.aim(0);
});
setInterval(() => {
  tick();
  if (source && Date.now() - heard > 12000) connect();
}, 500);
addEventListener("online", () => source && connect());
stir();
shareStreams(connect, hangUp);
document.documentElement.classList.toggle("able", "HTMLDialogElement" in window);
