// The splash stays over Flet's own "Working..." until the first page is there. Its bar follows the real work.
{
  const FLUTTER_BYTES = 5_200_000;
  let done = 0, messages = 0;

  function reach(share) {
    done = Math.max(done, share);
    document.querySelector("#splash span")?.style.setProperty("width", `${4 + 96 * done}%`);
  }

  function fetchEarly(href) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "preload", as: "fetch", crossOrigin: "", href }));
  }

  // Flutter's loader takes half a second to choose a build. From Chrome 119 on, with WebGL, it chooses this one.
  const chrome = navigator.userAgent.match(/Chrome\/(\d+)/)?.[1];
  if (chrome >= 119 && document.createElement("canvas").getContext("webgl2")) fetchEarly("main.dart.wasm");

  // A PerformanceObserver, and in Chrome a plain timer too, would get no turn until Flutter had started.
  function followDownload() {
    const files = performance.getEntriesByType("resource");
    reach(0.7 * Math.min(1, files.reduce((sum, file) => sum + file.encodedBodySize, 0) / FLUTTER_BYTES));
    // The icons' font comes last, while Flutter is starting and the link would be idle.
    const large = files.filter((file) => /\.wasm$|main\.dart\.js$/.test(file.name));
    if (large.length > 1) fetchEarly("assets/fonts/MaterialIcons-Regular.otf");
    else if (window.scheduler?.postTask) scheduler.postTask(followDownload, { priority: "user-blocking", delay: 20 });
    else setTimeout(followDownload, 20);
  }
  followDownload();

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
