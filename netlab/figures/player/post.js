/** Hands a packet to a player on the page. The bytes start with a line that says which. */
export default function post({ data }) {
  const end = data.indexOf(10);
  globalThis.netlabPost ??= new Map();
  globalThis.netlabPost.set(
    new TextDecoder().decode(data.subarray(0, end)),
    data.subarray(end + 1),
  );
  window.dispatchEvent(new Event("netlab-post"));
}
