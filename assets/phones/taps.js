// A tap counts once, for the screen that the finger saw. Every button, link, fold and tick box of a page is
// guarded here, before the page's own script hears of the tap. Steppers and keypads carry `data-counter`.
const guard = (() => {
  const PAUSE = 650, TARGETS = "button, a, summary, label";
  const holds = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const around = ({ x, y }) => ({ left: x - 16, right: x + 16, top: y - 16, bottom: y + 16 });
  const formOf = (one) => one.closest("[data-form]")?.dataset.form;
  const factsOf = (one) => [formOf(one), { ...one.dataset, counter: 0 }, one.getAttribute("href"), one.getAttribute("aria-pressed")];
  const subject = (one) => one.control ?? (one.matches("summary") ? one.parentNode : one);
  const identify = (one) => ({ id: JSON.stringify(factsOf(subject(one))), counter: one.dataset.counter });
  const sameCounter = (one, other) => one.counter !== undefined && one.counter === other.counter;
  const folded = (one) => (one.matches("summary") ? one.parentNode.parentNode : one).closest("details:not([open])");

  // The page itself has taken the place of the one whose link was tapped.
  let last = { box: { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity }, at: performance.now() };
  let replaced = [], unanswered = false;

  const bounces = (tap) => holds(last.box, tap) && (tap.at - last.at < PAUSE || (unanswered && last.id === tap.id));

  function unseen(tap) {
    return replaced.some(({ at, targets }) => {
      const were = tap.at - at < PAUSE ? targets.filter(({ box }) => holds(box, tap)) : [];
      return were.length && !were.some((old) => old.id === tap.id || sameCounter(old, tap));
    });
  }

  // Null for a tap that doesn't count. Otherwise, whether it follows hard on another in the same place.
  function judge(tap, box) {
    const again = bounces(tap);
    if ((again && !sameCounter(last, tap)) || unseen(tap)) return null;
    last = { ...tap, box };
    return { again };
  }

  addEventListener("click", (event) => {
    const target = event.target.closest(TARGETS) ?? (event.target.matches("dialog") ? event.target : null);
    // A label passes its click on to its tick box, which is the one to count.
    if (!target || (target.matches("label") && !event.target.matches("[type=checkbox], [type=radio]"))) return;
    const box = target.matches("dialog") ? around(event) : target.getBoundingClientRect();
    const { x, y } = holds(box, event) ? event : { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    if (judge({ x, y, at: event.timeStamp, ...identify(target) }, box)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);

  return {
    // Call this just before the page changes.
    changing() {
      const at = performance.now(), within = document.querySelector("dialog[open]") ?? document;
      const targets = [...within.querySelectorAll(TARGETS)].filter((one) => !folded(one));
      replaced = replaced.filter((old) => at - old.at < PAUSE);
      replaced.push({ at, targets: targets.map((one) => ({ box: one.getBoundingClientRect(), ...identify(one) })) });
    },
    // On a slow link, the pause after a tap lasts until its result has been in view that long.
    waiting(now) {
      if (unanswered && !now) last.at = performance.now();
      unanswered = now;
    },
    // Whether the counter that was tapped last is still on the page, and so must stay under the finger.
    isCounting: () => [...document.querySelectorAll("[data-counter]")].some((one) => sameCounter(identify(one), last)),
    // Only the host knows whether a place on the map is a counter, so it is told of a repeat.
    onMap({ x, y, timeStamp }) {
      return judge({ x, y, at: timeStamp, id: "map", counter: "map" }, around({ x, y }));
    },
  };
})();
