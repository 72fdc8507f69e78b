// Keeping the screen lit. Browsers offer a wake lock only over https. Elsewhere, some stay awake while a large video plays.
if (navigator.wakeLock) {
  const stayAwake = () => document.hidden || navigator.wakeLock.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
} else if (!seated) {
  const canvas = Object.assign(make("canvas", ""), { width: 16, height: 9 });
  const nextFrame = () => canvas.getContext("2d").fillRect(0, 0, 16, 9);
  nextFrame();
  setInterval(nextFrame, 5000);
  const film = { id: "awake", muted: true, autoplay: true, playsInline: true, ariaHidden: "true" };
  document.body.append(Object.assign(make("video", ""), film, { srcObject: canvas.captureStream() }));
}
