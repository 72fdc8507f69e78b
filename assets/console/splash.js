// The splash stays over Flet's own "Working..." until the first page is there. Its bar follows the real work.
{
  const FLUTTER_BYTES = 6_000_000;
  let done = 0, fetched = 0, messages = 0;

  function reach(share) {
    done = Math.max(done, share);
    document.querySelector("#splash span")?.style.setProperty("width", `${4 + 96 * done}%`);
  }

  const files = new PerformanceObserver((list) => {
    for (const file of list.getEntries()) fetched += file.encodedBodySize;
    reach(0.7 * Math.min(1, fetched / FLUTTER_BYTES));
  });
  files.observe({ entryTypes: ["resource"] });

  function heard() {
    // The first message opens the session, and the second is the page, which Flutter paints in its next frame.
    if (++messages !== 2) return;
    files.disconnect();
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
