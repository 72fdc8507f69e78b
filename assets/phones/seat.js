// A seat's page holds no game logic: it sends taps in order, and shows what the host sends back.
const $ = (id) => document.getElementById(id);
const page = document.body.dataset;
const token = () => [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
const stream = token();
const queue = [];
let source, heard = 0, awaited = "", lastDone = "", listPick = "", has = page.has, toastTimer, groundAsked, clockSkew = 0;

function make(tag, text, data = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  Object.assign(made.dataset, data);
  return made;
}

function toast(text, rule) {
  $("toast").replaceChildren(make("span", text), rule ? make("button", "Rule " + rule.split(":").pop(), { rule }) : "");
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 7000);
}

function sheet(title, ...parts) {
  guard.changing();
  $("sheet-title").textContent = title;
  $("sheet-body").replaceChildren(...parts);
  if (!$("sheet").open) $("sheet").showModal();
}

async function open(title, path, lead) {
  sheet(title, lead ? make("p", lead) : "");
  if (!path) return;
  const reply = await fetch(`${page.base}/${path}`).catch(() => null);
  if (reply?.ok) $("sheet-body").insertAdjacentHTML("beforeend", await reply.text());
  else $("sheet-body").append(make("p", "The host can't be reached just now."));
}

function replace(region, html) {
  const kept = [...region.querySelectorAll("[data-id]")].filter((one) => one.open || one.checked).map((one) => one.dataset.id);
  const typing = region.contains(document.activeElement) && document.activeElement.name ? document.activeElement : null;
  const fresh = region.cloneNode();
  fresh.innerHTML = html;
  for (const one of fresh.querySelectorAll("[data-id]")) if (kept.includes(one.dataset.id)) one.open = one.checked = true;
  const fieldOf = (input) => `${input.closest("[data-form]").dataset.form} ${input.name}`;
  const again = typing && [...fresh.querySelectorAll("input[name],textarea[name]")].find((input) => fieldOf(input) === fieldOf(typing));
  const wayUp = (one, top) => (one === top ? [] : [one, ...wayUp(one.parentNode, top)]);
  const [olds, news] = again ? [wayUp(typing, region), wayUp(again, fresh)] : [[], []];
  if (!again || olds.length !== news.length) return region.replaceChildren(...fresh.childNodes);
  // A field that leaves the page, even for a moment, takes the keyboard with it. So all else is replaced around it.
  olds.forEach((old, level) => {
    const beside = [...news[level].parentNode.childNodes], at = beside.indexOf(news[level]);
    for (const one of [...old.parentNode.childNodes]) if (one !== old) one.remove();
    old.before(...beside.slice(0, at));
    old.after(...beside.slice(at + 1));
  });
}

const inHand = () => document.querySelector("[data-in-hand]")?.dataset.form ?? "";
const myTurn = () => document.querySelector("[data-turn]").dataset.turn === "1";

const formPage = () => document.querySelector("[data-in-hand]")?.dataset.inHand ?? "";
let lastPage = formPage();
function hasTurnedPage() {
  const before = lastPage;
  lastPage = formPage();
  return lastPage !== before;
}

function showBusy() {
  page.busy = queue.length || awaited ? "1" : "";
  guard.waiting(Boolean(page.busy));
}

function hangUp() {
  source?.close();
  source = null;
  page.live = "";
}

function connect() {
  source?.close();
  heard = Date.now();
  source = new EventSource(`${page.base}/events?stream=${stream}&has=${has}&edits=1`);
  has = "";
  let first = true;
  const lines = {};
  source.onmessage = ({ data }) => {
    const { regions, edits = {}, done, changed } = JSON.parse(data);
    // In an edit, a number stands for that line of the region as it was last sent.
    for (const [name, edit] of Object.entries(edits)) regions[name] = edit.map((line) => (typeof line === "number" ? lines[name][line] : line)).join("\n");
    for (const [name, html] of Object.entries(regions)) lines[name] = html.split("\n");
    const before = [myTurn(), inHand()];
    heard = Date.now();
    if (Object.keys(regions).length) guard.changing();
    for (const [name, html] of Object.entries(regions)) replace($(name), html);
    lessons.show();
    lastDone = done;
    if (first || done === awaited) awaited = "";
    first = false;
    $("link").hidden = true;
    page.live = "1";
    if (myTurn() && !before[0]) {
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
      sound.chime();
    }
    flourish(changed);
    mail.refresh();
    const picked = listPick && listPick === done;
    if (picked) listPick = "";
    if ((hasTurnedPage() || picked || inHand() !== before[1]) && !guard.isCounting()) {
      for (const pane of [window, document.querySelector(".side")]) pane.scrollTo(0, 0);
    }
    // The map is the slowest thing to paint, so it comes once the form can be tapped.
    if ($("map") && !groundAsked) groundAsked = setTimeout(loadGround, 50);
    followMap();
    showBusy();
    showTimeLeft(clockSkew);
  };
  source.addEventListener("ping", () => (heard = Date.now()));
  source.addEventListener("dead", () => location.reload());
  source.onerror = async () => {
    source.close();
    $("link").hidden = false;
    page.live = "";
    heard = Date.now() - 11000;
    const reply = await fetch(`${page.base}/rules?numbers=`).catch(() => null);
    if (reply?.status === 404) location.reload();
  };
}

function send(message) {
  $("toast").hidden = true;
  queue.push({ ...message, nonce: token(), stream });
  showBusy();
  if (queue.length === 1) drain();
}

// A tap that gets no reply is sent again under the same nonce, so it counts exactly once.
async function drain() {
  while (queue.length) {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), 6000);
    const request = { method: "POST", body: JSON.stringify(queue[0]), signal: late.signal };
    const reply = await fetch(page.base, request).catch(() => null);
    const said = await reply?.json().catch(() => null);
    clearTimeout(timer);
    if (!said || reply.status === 429) {
      if (!said) $("link").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, said ? 100 : 1000));
      continue;
    }
    const { nonce } = queue.shift();
    if (page.live) $("link").hidden = true;
    if (reply.status === 404) return location.reload();
    if (said.error) toast(said.error, said.rule);
    else if (lastDone !== nonce) {
      awaited = nonce;
      setTimeout(() => awaited === nonce && source && connect(), 2500);
    }
    for (const button of document.querySelectorAll(".sent")) button.classList.remove("sent");
    showBusy();
  }
}

function tap(form, key) {
  const inputs = [...document.querySelectorAll("input[name],textarea[name]")].filter((input) => input.closest("[data-form]").dataset.form === form);
  send({ do: "tap", form, key, fields: Object.fromEntries(inputs.map((input) => [input.name, input.value])) });
}

document.addEventListener("click", ({ target }) => {
  if (target === $("sheet")) return $("sheet").close();
  const button = target.closest("button");
  if (!button) return;
  const data = button.dataset;
  const form = button.closest("[data-form]")?.dataset.form;
  if ("sound" in data) return;
  if ("menu" in data) {
    sound.show();
    return sheet("More", ...$("menu").cloneNode(true).children);
  }
  if (data.open) return open(data.title, data.open);
  if ("rule" in data) return open(data.why ? "Why" : "The rules", data.rule && "rules?numbers=" + encodeURIComponent(data.rule), data.why);
  if (data.confirm) {
    const yes = make("button", button.textContent, { form, key: data.key, confirmed: "" });
    yes.className = "primary";
    return sheet(data.confirm, yes);
  }
  $("sheet").close();
  if (!seated) return;
  if (data.do) send({ do: data.do, form: form ?? "", key: data.key ?? "", entry: Number(data.entry ?? 0) });
  else if (data.key) tap(form, data.key);
  if (data.key) button.classList.add("sent");
  // What comes of a pick from the list shows above it.
  if (button.closest("[data-id=places]")) listPick = queue.at(-1).nonce;
});

let typingTimer;
document.addEventListener("keydown", ({ key, target, isComposing, repeat }) => {
  if (key !== "Enter" || isComposing || repeat || !target.dataset?.enter) return;
  clearTimeout(typingTimer);
  const { form } = target.closest("[data-form]").dataset;
  const named = [...document.querySelectorAll("[data-key]")].filter((one) => one.dataset.key === target.dataset.enter);
  named.find((one) => one.closest("[data-form]")?.dataset.form === form)?.click();
});
document.addEventListener("input", ({ target }) => {
  if ("filter" in target.dataset) {
    const sought = target.value.toLowerCase().split(/\s+/);
    for (const one of target.nextElementSibling.children) one.hidden = !sought.every((word) => one.textContent.toLowerCase().includes(word));
  } else if (target.name) {
    const form = target.closest("[data-form]").dataset.form;
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => target.isConnected && tap(form, ""), 700);
  }
});

async function loadGround() {
  const reply = await fetch(`${page.base}/map`).catch(() => null);
  const ground = reply?.ok && (await reply.text().catch(() => ""));
  if (ground) $("ground").innerHTML = ground;
  else setTimeout(loadGround, 2000);
}

const seated = document.body.classList.contains("seat");
function tapMap({ x, y }, again) {
  if (!seated) return;
  // The form is about to be drawn afresh, so what has been written in it is kept first.
  if ([...document.querySelectorAll("[data-in-hand] textarea")].some((one) => one.value !== one.defaultValue)) tap(inHand(), "");
  send({ do: "map", form: inHand(), x, y, again });
}
const followMap = $("map") ? wireMap($("map"), tapMap) : () => {};
clockSkew = page.now * 1000 - Date.now();
setInterval(() => {
  showTimeLeft(clockSkew);
  if (source && Date.now() - heard > 12000) connect();
}, 500);
addEventListener("online", () => source && connect());
shareStreams(connect, hangUp);
// A browser that is too old doesn't get this far, or has no dialogs, and its user is told so.
document.documentElement.classList.toggle("able", "HTMLDialogElement" in window);
