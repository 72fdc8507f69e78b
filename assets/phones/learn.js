// What its owner has been taught is kept on the phone, so an old hand isn't taught again in each new game.
const lessons = (() => {
  let learnt = [], inView = "";
  // A browser that keeps nothing throws, and then this lasts as long as the page.
  try { learnt = localStorage.learnt.split(" "); } catch {}
  const card = document.getElementById("primer");

  function keep(kinds) {
    learnt = [...new Set(kinds)];
    try { localStorage.learnt = learnt.join(" "); } catch {}
  }

  // Advice stays for a whole run of one kind of step, so that no button moves between two taps of it.
  function show() {
    const kind = document.querySelector(".advice")?.dataset.lesson ?? "";
    if (inView && kind !== inView) keep([...learnt, inView, card?.dataset.lesson]);
    inView = kind;
    for (const one of document.querySelectorAll("[data-lesson]")) one.hidden = learnt.includes("off") || learnt.includes(one.dataset.lesson);
  }

  document.addEventListener("click", ({ target }) => {
    const data = target.closest("[data-learnt],[data-tips]")?.dataset;
    if (!data) return;
    guard.changing();
    keep("tips" in data ? [data.tips] : [...learnt, card.dataset.lesson]);
    show();
    scrollTo(0, 0);
  });
  show();
  return { show };
})();
