import { unpack } from "./packets.js";
import { Player } from "./player.js";

const mounted = new WeakMap();

/** Show the packets that `post.js` has left for this channel, once all three belong together. */
function receiver(player, channel) {
  const unpacked = new WeakMap();
  const packet = (part) => {
    const bytes = globalThis.netlabPost?.get(`${channel}-${part}`);
    if (bytes && !unpacked.has(bytes)) unpacked.set(bytes, unpack(bytes));
    return unpacked.get(bytes);
  };
  return () => {
    const [scene, animation, cue] = ["scene", "animation", "cue"].map(packet);
    if (!cue || cue.animation !== animation?.id || animation.scene !== scene?.id) return;
    player.root.style.setProperty("--height", cue.height);
    player.show(scene, animation);
    player.select(cue.selected);
  };
}

/**
 * The player as a Streamlit component. The scene, the animation and the cue (the height and the
 * selected node) each arrive as an element of its own, so that Streamlit sends only what changed.
 */
export default function mount({ data: channel, parentElement, setTriggerValue }) {
  if (mounted.has(parentElement)) {
    mounted.get(parentElement).player.restyle(); // Streamlit calls again when the theme changes.
  } else {
    const player = new Player(parentElement, (id) => setTriggerValue("click", { id }));
    const receive = receiver(player, channel);
    window.addEventListener("netlab-post", receive);
    mounted.set(parentElement, { player, receive });
    receive();
  }
  return () => {
    const { player, receive } = mounted.get(parentElement);
    window.removeEventListener("netlab-post", receive);
    player.destroy();
    mounted.delete(parentElement);
  };
}
