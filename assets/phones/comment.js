(() => {
  const [writing, words, snap, file, choose, trouble, send] =
    ["writing", "words", "snap", "file", "choose", "trouble", "send"].map((id) => document.getElementById(id));
  const { address, most } = writing.dataset;
  // One for the page: a comment that is sent again, after its answer was lost, is added once.
  const nonce = crypto.getRandomValues(new Uint32Array(3)).join("-");
  let photo = null;

  function complain(message) {
    trouble.textContent = message;
    trouble.hidden = !message;
    if (message) trouble.scrollIntoView({ block: "nearest" });
  }

  function hold(chosen) {
    const tooLarge = chosen?.size > Number(most);
    complain(tooLarge ? `That picture is larger than ${most / 1024 ** 2} MB, which is the limit.` : "");
    photo = tooLarge ? null : chosen;
    file.value = "";
    snap.hidden = !photo;
    if (photo) snap.src = URL.createObjectURL(photo);
    choose.textContent = photo ? "Leave the photo out" : "Add a photo";
  }

  const encoded = (blob) => new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });

  async function ask(button, request, done = () => {}) {
    button.disabled = true;
    try {
      const answer = await request();
      if (answer.ok) return done(), location.reload();
      complain((await answer.json()).error);
    } catch {
      complain("Referee can't be reached. Your words are still here, so try again in a moment.");
    }
    button.disabled = false;
  }

  // A phone may drop the page while its camera is open.
  words.value = sessionStorage.getItem(address) ?? "";
  words.oninput = () => sessionStorage.setItem(address, words.value);
  choose.onclick = () => (photo ? hold(null) : file.click());
  file.onchange = () => hold(file.files[0]);
  send.onclick = () => ask(send, async () => {
    const body = JSON.stringify({ nonce, words: words.value, photo: photo ? await encoded(photo) : null });
    return fetch(address, { method: "POST", body });
  }, () => sessionStorage.removeItem(address));
  for (const button of document.querySelectorAll("[data-entry]")) {
    button.onclick = () => ask(button, () => fetch(`${address}/${button.dataset.entry}`, { method: "DELETE" }));
  }
})();
