// The splash stays over Flet's own "Working..." until the first page is there. Its bar follows the real work.
{
  const FLUTTER_BYTES = 5_200_000;
  let done = 0, messages = 0;

  function reach(share) {
    done = Math.max(done, share);
    document.querySelector("#splash span")?.style.setProperty("width", `${4 + 96 * done}%`);
  }

  // A PerformanceObserver, and in Chrome a plain timer too, would get no turn until Flutter had started.
  function followDownload() {
    const files = performance.getEntriesByType("resource");
    reach(0.7 * Math.min(1, files.reduce((sum, file) => sum + file.encodedBodySize, 0) / FLUTTER_BYTES));
    if (files.some((file) => /main\.dart\.(wasm|js)$/.test(file.name))) fetchIcons();
    else if (window.scheduler?.postTask) scheduler.postTask(followDownload, { priority: "user-blocking", delay: 20 });
    else setTimeout(followDownload, 20);
  }
  followDownload();

  // Their font comes last, while Flutter is starting and the link would be idle.
  function fetchIcons() {
    const font = { rel: "preload", as: "fetch", crossOrigin: "", href: "assets/fonts/MaterialIcons-Regular.otf" };
    document.head.append(Object.assign(document.createElement("link"), font));
  }

  function heard() {
    // The first message opens the session, and the second is the page, which Flutter paints in its next frame.
    if (++messages !== 2) return;
    reach(1);
    requestAnimationFrame(() => requestAnimationFrame(() => document.getElementById("splash").remove()));
  }

  window.WebSocket = new Proxy(WebSocket, {
    construct(Socket, parts) {
      const socket = new Socket(...parts);
      reach(0.85);
      socket.addEventListener("message", heard);
      return socket;
    },
  });
}
