// Secret notes lie over the game. They are fetched only while they are open, so a page left lying about holds none.
const mail = (() => {
  const box = document.getElementById("mail"), body = document.getElementById("mail-body");
  const toast = document.getElementById("toast"), toastFollows = toast.nextElementSibling;
  const mark = () => document.querySelector(".bar [data-mail]").dataset;
  let asked = 0, shown = "", seen = 0, sent = "";

  async function refresh() {
    if (!box?.open) return;
    const mine = ++asked, changes = Number(mark().changes);
    const reply = await fetch(`${page.base}/mail`).catch(() => null);
    const html = reply?.ok && (await reply.text().catch(() => ""));
    if (mine !== asked || !box.open) return;
    if (!html) return setTimeout(() => mine === asked && refresh(), 1000);
    seen = changes;
    if (html === shown) return;
    guard.changing();
    replace(body, (shown = html));
    const now = `${body.querySelector("h2")?.textContent} ${body.querySelector("textarea")?.name}`;
    if (now !== sent) box.scrollTo(0, 0);
    sent = now;
  }

  document.addEventListener("click", ({ target }) => {
    const asks = target.closest("[data-mail]")?.dataset.mail;
    if (target === box || asks === "close") box.close();
    if (asks !== "open") return;
    guard.changing();
    body.replaceChildren(make("p", "Fetching your notes…"));
    box.append(toast);
    box.showModal();
    seen = -1;
    send({ do: "read", entry: Number(mark().changes) });
  });
  box?.addEventListener("close", () => {
    if (body.querySelector("textarea")?.value) tap("mail", "");
    if (mark().unread !== "0") send({ do: "read", entry: seen });
    toastFollows.before(toast);
    body.replaceChildren();
    shown = "";
  });
  return { refresh };
})();
