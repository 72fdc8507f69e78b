// With no host, Flet says only "Working...". This says why, and goes when Flet has connected again.
{
  const STOPPED_ON_PURPOSE = 1012;
  const notice = document.createElement("div");
  notice.setAttribute("role", "status");
  notice.style.cssText = `position: fixed; inset: 0; z-index: 9; display: grid; place-content: center;
    padding: 24px; text-align: center; font: 17px/1.4 system-ui, sans-serif; background: #222222; color: #fff`;

  const show = (heading, advice) => {
    notice.innerHTML = `<h2>${heading}</h2><p>Every move is saved. ${advice}</p>`;
    document.documentElement.append(notice);
  };

  const waiting = () =>
    notice.isConnected || show("Waiting for the host", "Is it awake, running Referee, and on this device's Wi-Fi?");

  async function answers() {
    const late = new AbortController();
    setTimeout(() => late.abort(), 8000);
    const asked = { cache: "no-store", signal: late.signal };
    const reply = await fetch("manifest.json", asked).catch(() => null);
    // Another host, or a new key: its own page says what to do.
    if (reply?.status === 403) location.reload();
    return Boolean(reply?.ok);
  }

  async function onceItAnswers(then) {
    while (!(await answers())) await new Promise((resolve) => setTimeout(resolve, 1500));
    then();
  }

  // Flet doubles its wait after every failed try, so an hour away would take up to another hour to mend.
  // While the host is down its try is held open instead, and fails only once the next will succeed.
  function heldOpen() {
    const socket = Object.assign(new EventTarget(), { readyState: WebSocket.CONNECTING, send() {}, close() {} });
    onceItAnswers(() => {
      down = false;
      socket.readyState = WebSocket.CLOSED;
      socket.dispatchEvent(new Event("error"));
      socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
    });
    return socket;
  }

  // A host that sleeps, or leaves the Wi-Fi, closes nothing. It only stops answering taps.
  function noticeSilence(socket) {
    let timer = 0;
    socket.addEventListener("message", () => (timer = clearTimeout(timer)));
    socket.send = (message) => {
      WebSocket.prototype.send.call(socket, message);
      timer ||= setTimeout(async () => {
        if (!(await answers()) && timer) {
          waiting();
          await onceItAnswers(() => socket.readyState === WebSocket.OPEN && notice.remove());
        }
        timer = 0;
      }, 4000);
    };
  }

  let down = false;
  window.WebSocket = new Proxy(WebSocket, {
    construct(Socket, parts) {
      if (down) return heldOpen();
      const socket = new Socket(...parts);
      let opened = false;
      noticeSilence(socket);
      socket.addEventListener("open", () => {
        opened = true;
        notice.remove();
      });
      socket.addEventListener("close", ({ code }) => {
        if (code === STOPPED_ON_PURPOSE) show("Referee has stopped", "You can close this page.");
        // A link that merely drops is usually back at the first try.
        else if (!opened) waiting();
        down = !opened;
      });
      return socket;
    },
  });
}
