/** Hand a packet to a player on the page. The first line of the bytes is the packet's address. */
export default function post({ data }) {
  const lineEnd = data.indexOf("\n".charCodeAt(0));
  const address = new TextDecoder().decode(data.subarray(0, lineEnd));
  globalThis.netlabPost ??= new Map();
  globalThis.netlabPost.set(address, data.subarray(lineEnd + 1));
  window.dispatchEvent(new Event("netlab-post"));
}
