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

  window.WebSocket = new Proxy(WebSocket, {
    construct(Socket, parts) {
      const socket = new Socket(...parts);
      let opened = false;
      socket.addEventListener("open", () => {
        opened = true;
        notice.remove();
      });
      socket.addEventListener("close", ({ code }) => {
        if (code === STOPPED_ON_PURPOSE) show("Referee has stopped", "You can close this page.");
        // A link that merely drops is usually back at the first try.
        else if (!opened && !notice.isConnected)
          show("Waiting for the host", "Is it awake, running Referee, and on this device's Wi-Fi?");
      });
      return socket;
    },
  });
}
