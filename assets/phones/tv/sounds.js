// Each sound is a list of voices for `sound.js`: [start, seconds, wave, pitch, loudness, pitch at the end].
const SOUNDS = (() => {
  const times = (count, voice) => Array.from({ length: count }, (_, n) => voice(n));
  const horn = (notes, beat, loud = 0.13) => {
    let at = 0;
    return notes.flatMap(([pitch, beats]) => {
      const start = at;
      at += beats * beat;
      return [[start, beats * beat * 1.5, "sawtooth", pitch, loud * 0.5], [start, beats * beat * 1.5, "triangle", pitch / 2, loud]];
    });
  };
  const drum = (at, loud) => [[at, 0.22, "sine", 130, loud, 50], [at, 0.07, "noise", 700, loud * 0.5]];
  const [G, C, E, HIGH_G, HIGH_C] = [392, 523, 659, 784, 1047];
  return {
    click: [[0, 0.04, "noise", 2400, 0.5]],
    dice: [0, 0.05, 0.28, 0.32, 0.37, 0.55, 0.6, 0.7, 0.76].map((at, n) => [at, 0.035, "noise", 1500 + ((n * 700) % 1900), 0.9 - at * 0.7]),
    hit: [...drum(0, 0.5), [0, 0.25, "square", 1870, 0.025], [0, 0.3, "square", 2490, 0.02]],
    march: times(4, (n) => [n * 0.14, 0.08, "noise", n % 2 ? 900 : 500, 0.4]),
    drums: [...times(12, (n) => [n * 0.055, 0.06, "noise", 1100, 0.15 + n * 0.04]), ...drum(0.7, 0.7)],
    taken: horn([[G, 1], [C, 2.5]], 0.1),
    held: [...drum(0, 0.5), ...drum(0.16, 0.4)],
    alarm: horn([[466, 1], [440, 1], [466, 1], [330, 3]], 0.12),
    knell: [[0, 2, "sine", 147, 0.4], [0, 1.6, "sine", 349, 0.15], [0, 1, "sine", 415, 0.08]],
    gong: [[0, 2.2, "sine", 196, 0.3], [0, 1.8, "sine", 294, 0.18], [0, 1.2, "sine", 535, 0.08]],
    cards: times(9, (n) => [n * 0.27, 0.09, "noise", 4200, 0.3]),
    fanfare: horn([[G, 1], [C, 1], [E, 1], [HIGH_G, 4]], 0.12),
    victory: horn([[G, 1], [G, 1], [G, 1], [C, 3], [E, 3], [C, 1], [E, 1], [HIGH_G, 3], [E, 1], [HIGH_C, 8]], 0.14),
  };
})();
