// A browser gives a host six connections, and each open stream takes one, so a few scans of the code would
// freeze every tab. A hidden tab gives its stream up, and of those in view only the three used last keep theirs.
function shareStreams(connect, hangUp) {
  const MOST = 3, channel = new BroadcastChannel("streams"), me = Math.random();
  const newer = new Set();
  let streaming = false;

  function settle() {
    const wanted = !document.hidden && newer.size < MOST;
    if (wanted !== streaming) (wanted ? connect : hangUp)();
    streaming = wanted;
    document.getElementById("resting").hidden = wanted || document.hidden;
  }
  function announce(inUse) {
    if (inUse) newer.clear();
    channel.postMessage({ tab: me, inUse });
    settle();
  }

  channel.onmessage = ({ data }) => {
    if (data.inUse) newer.add(data.tab);
    else newer.delete(data.tab);
    settle();
  };
  document.addEventListener("visibilitychange", () => announce(!document.hidden));
  addEventListener("pagehide", () => channel.postMessage({ tab: me, inUse: false }));
  addEventListener("pointerdown", () => newer.size && announce(true));
  announce(!document.hidden);
}
