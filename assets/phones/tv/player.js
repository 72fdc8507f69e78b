// Plays one shot: the camera, the map's two layers, the cards that turn over, and the sounds.
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const player = (() => {
  const byId = (id) => document.getElementById(id);
  let box = null, hush = () => {};

  function aim(seconds) {
    const camera = byId("camera");
    if (!camera) return;
    const frame = byId("frame").getBoundingClientRect(), view = byId("window").getBoundingClientRect();
    const width = camera.offsetWidth, height = camera.offsetHeight;
    const [x, y, across, down] = box ?? [0, 0, width, height];
    const whole = Math.min(view.width / width, view.height / height);
    const scale = Math.max(whole, Math.min(view.width / across, view.height / down));
    // A battle at the board's edge is brought in only far enough to clear the titles.
    const place = (middle, size, start, room, slack) => {
      if (size * scale <= room + 1) return start + (room - size * scale) / 2;
      return start + Math.min(slack, Math.max(room / 2 - middle * scale, room - size * scale - slack));
    };
    const left = place(x + across / 2, width, view.left - frame.left, view.width, view.width * 0.3);
    const top = place(y + down / 2, height, view.top - frame.top, view.height, view.height * 0.1);
    camera.style.setProperty("--pan", `${camera.style.transform && !calm.matches ? seconds : 0}s`);
    camera.style.transform = `translate(${left}px,${top}px) scale(${scale})`;
  }

  function stack(names, at) {
    for (const layer of [...(byId("layers")?.children ?? [])]) {
      layer.classList.remove("coming");
      if (!names.includes(layer.dataset.name)) layer.remove();
    }
    names.forEach((name, n) => {
      const layer = byId("layers").querySelector(`[data-name=${name}]`);
      layer.style.cssText = `z-index:${n - 2};--at:${at}s`;
      // Asking makes the browser forget the last shot's fade, so that it starts again.
      layer.getAnimations();
      if (n) layer.classList.add("coming");
    });
  }

  function turnCards({ cards, result }) {
    const [old, fresh] = byId("picture").children;
    if (!fresh) return;
    const part = (figure, name) => [...figure.querySelectorAll("[data-part]")].find((one) => one.dataset.part === name);
    const timed = (at, seconds) => ({ delay: at * 1000, duration: seconds * 1000, fill: "both", easing: "ease-in-out" });
    const turned = cards.filter((name) => part(old, name) && part(fresh, name));
    turned.forEach((name, n) => {
      const back = part(old, name), face = part(fresh, name).cloneNode(true), at = 0.3 + (n * (result - 0.8)) / turned.length;
      back.after(face);
      back.animate({ transform: ["none", "scale(0,1.1)"] }, timed(at, 0.2));
      face.animate({ transform: ["scale(0,1.1)", "none"] }, timed(at + 0.2, 0.25));
    });
    if (turned.length) return fresh.animate({ opacity: [0, 1] }, timed(result, 0.2));
    for (const one of cards.length ? old.querySelectorAll("[data-part]") : []) {
      const chosen = cards.includes(one.dataset.part);
      if (chosen) one.parentNode.append(one);
      one.animate(chosen ? { transform: ["none", "scale(1.3)"] } : { opacity: [1, 0.2] }, timed(result * 0.3, result * 0.3));
    }
    old.animate({ transform: ["none", "rotateY(90deg)"] }, timed(result - 0.6, 0.3));
    fresh.animate({ transform: ["rotateY(-90deg)", "none"] }, timed(result - 0.3, 0.4));
  }

  return {
    serial: undefined,
    aim,
    addLayer(name, svg) {
      if (byId("layers").querySelector(`[data-name=${name}]`)) return;
      const frame = byId("overlay").getAttribute("viewBox");
      byId("layers").insertAdjacentHTML("beforeend", `<svg data-name="${name}" viewBox="${frame}"><use href="#ground"/>${svg}</svg>`);
    },
    play(cue) {
      this.serial = cue.serial;
      document.body.dataset.shot = cue.kind ?? "";
      hush();
      box = calm.matches ? null : cue.camera;
      stack(cue.layers, cue.result);
      aim(Math.min(0.7, (cue.seconds ?? 3) * 0.26));
      if (cue.serial === null) return;
      turnCards(cue);
      // With reduced motion a shot is a still of how it ends. A screen that joins late starts part of the way in.
      for (const animation of document.getAnimations()) {
        if (calm.matches) animation.finish();
        else if (cue.elapsed > 0.3 && !animation.transitionProperty) animation.currentTime = cue.elapsed * 1000;
      }
      const late = cue.elapsed > 0.3 ? cue.elapsed : 0;
      hush = sound.play(cue.sounds.filter(([at]) => at >= late).map(([at, name]) => [at - late, SOUNDS[name]]));
    },
  };
})();
