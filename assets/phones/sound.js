// Sound is made in the page, and is off on each device until somebody switches it on there.
const sound = (() => {
  const CHIME = [[0, 0.7, "sine", 784, 0.3], [0.14, 1, "sine", 1175, 0.25]];
  let audio, hiss, on = false;
  // A browser that keeps nothing throws, and then the switch lasts as long as the page.
  try { on = localStorage.sound === "on"; } catch {}

  // A browser lets a page make sound only once it has been touched.
  function wake() {
    if (!on) return;
    audio ??= new AudioContext();
    audio.resume();
  }

  function voice(out, start, [after, seconds, wave, pitch, loudness, glide]) {
    const at = start + after, gain = audio.createGain(), noisy = wave === "noise";
    if (noisy && !hiss) {
      hiss = audio.createBuffer(1, 8000, audio.sampleRate);
      hiss.getChannelData(0).forEach((_, n, all) => (all[n] = Math.random() * 2 - 1));
    }
    const made = noisy ? new AudioBufferSourceNode(audio, { buffer: hiss, loop: true }) : new OscillatorNode(audio, { type: wave, frequency: pitch });
    if (glide) made.frequency.setValueAtTime(pitch, at).exponentialRampToValueAtTime(glide, at + seconds);
    gain.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + 0.006).exponentialRampToValueAtTime(0.001, at + seconds);
    made.connect(new BiquadFilterNode(audio, { type: noisy ? "bandpass" : "lowpass", frequency: noisy ? pitch : 2600 })).connect(gain).connect(out);
    made.start(at);
    made.stop(at + seconds);
  }

  // Takes [seconds from now, voices] pairs, and gives a function that cuts them short.
  function play(cues) {
    if (!on || audio?.state !== "running") return () => {};
    const out = audio.createGain();
    out.connect(audio.destination);
    for (const [at, voices] of cues) for (const one of voices) voice(out, audio.currentTime + at, one);
    return () => out.gain.setTargetAtTime(0, audio.currentTime, 0.1);
  }

  function show() {
    for (const button of document.querySelectorAll("[data-sound]")) button.setAttribute("aria-pressed", on);
  }

  for (const kind of ["click", "keydown"]) addEventListener(kind, wake);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-sound]")) return;
    on = !on;
    try { localStorage.sound = on ? "on" : ""; } catch {}
    show();
    wake();
    if (on) audio.resume().then(() => play([[0, CHIME]]));
  });
  show();
  wake();
  return { play, show, chime: () => play([[0, CHIME]]), isBlocked: () => on && audio.state !== "running" };
})();
