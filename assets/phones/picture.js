// The host has no means of painting an SVG, so the phone makes the PNG.
(async () => {
  const SHARPNESS = 1.5;
  const [which, poster, status, share, save, words, copy] =
    ["which", "poster", "status", "share", "save", "words", "copy"].map((id) => document.getElementById(id));

  which.onchange = () => location.replace(which.value);
  copy.onclick = () => {
    words.select();
    // The newer clipboard is lent only to pages on https.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected: now choose Copy";
  };

  async function painted() {
    const svg = new DOMParser().parseFromString(poster.dataset.svg, "image/svg+xml").documentElement;
    const canvas = document.createElement("canvas"), image = new Image();
    for (const side of ["width", "height"]) svg.setAttribute(side, (canvas[side] = Math.round(svg.viewBox.baseVal[side] * SHARPNESS)));
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas;
  }

  try {
    const canvas = await painted();
    const png = new File([await new Promise((done) => canvas.toBlob(done))], save.download, { type: "image/png" });
    poster.src = canvas.toDataURL();
    save.href = URL.createObjectURL(png);
    poster.hidden = save.hidden = false;
    share.hidden = !navigator.canShare?.({ files: [png] });
    share.onclick = () => navigator.share({ files: [png], text: words.value }).catch(() => {});
    status.textContent = share.hidden ? "To share it, press and hold the picture." : "";
  } catch {
    status.textContent = "This browser couldn't draw the picture. Try another, or save the gazette instead.";
  }
})();
