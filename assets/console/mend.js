// Two faults in the console's client, mended before it loads. Flet is pinned, and each has a browser test.

// A session that is resumed after a dropped socket takes taps but never repaints. Forgetting its id
// makes every connection a fresh session.
{
  const set = Storage.prototype.setItem;
  Storage.prototype.setItem = function (key, value) {
    if (key !== "_flet_session_id") set.call(this, key, value);
  };
}

// Over plain http there is no ImageDecoder, and Flutter then hands the browser a whole compiled SVG
// where it means one photo in it. It asks for the photos in order, so give it each in turn.
{
  const COMPILED_SVG = [0x62, 0x2d, 0x88, 0x00], JPEG = [0xff, 0xd8, 0xff, 0xe0];
  const holds = (bytes, mark, at) => mark.every((byte, n) => bytes[at + n] === byte);
  const asked = new Map();
  window.Blob = new Proxy(Blob, {
    construct(Whole, [parts, options]) {
      const bytes = parts?.length === 1 && parts[0] instanceof ArrayBuffer ? new Uint8Array(parts[0]) : [];
      const starts = [];
      if (holds(bytes, COMPILED_SVG, 0)) bytes.forEach((byte, at) => byte === 0xff && holds(bytes, JPEG, at) && starts.push(at));
      if (!starts.length) return new Whole(parts, options);
      const turn = asked.get(bytes.length) ?? 0;
      asked.set(bytes.length, (turn + 1) % starts.length);
      return new Whole([bytes.subarray(starts[turn], starts[turn + 1])], options);
    },
  });
}
