// Waits for the GM to enter the code. One that has expired is replaced.
async function ask() {
  const reply = await fetch(document.body.dataset.ask).catch(() => null);
  if (reply?.status === 404) return location.reload();
  const said = reply?.ok && (await reply.json().catch(() => null));
  if (said?.screen) location.assign(said.screen);
  else setTimeout(ask, 1000);
}
ask();
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
