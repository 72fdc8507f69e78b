// After a move, new dice roll and the places that changed are ringed, for a moment. Taps work all the while.
const flourish = (() => {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const handfuls = () => [...document.querySelectorAll("main .dice")];
  const nameOf = (one) => one.closest(".line, .throws").textContent + one.getAttribute("aria-label");
  let seen = new Set(handfuls().map(nameOf));

  return (changed) => {
    const fresh = changed === undefined || calm.matches ? [] : handfuls().filter((one) => !seen.has(nameOf(one)));
    seen = new Set(handfuls().map(nameOf));
    for (const handful of fresh) {
      [...handful.children].forEach((die, n) => {
        const thrown = `translate(-16px,-12px) rotate(${n % 2 ? 300 : -380}deg) scale(.4)`;
        die.animate({ transform: [thrown, "none"] }, { duration: 380 + ((n * 70) % 240), easing: "ease-out" });
      });
    }
    const rings = document.getElementById("changed");
    if (!changed || !rings) return;
    rings.innerHTML = changed;
    const fade = rings.firstElementChild.animate({ opacity: calm.matches ? [1, 1] : [0, 1, 0.4, 1, 1, 0] }, 1600);
    fade.onfinish = () => fade.effect.target.remove();
  };
})();
