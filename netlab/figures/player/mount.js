import { unpack } from "./packets.js";
import { Player } from "./player.js";

const mounted = new WeakMap();

/**
 * The player as a Streamlit component. Its scene, animation and cue arrive through `post.js`, each as an
 * element of its own, so that Streamlit sends only those that have changed.
 */
export default function mount({ data: channel, parentElement, setTriggerValue }) {
  if (!mounted.has(parentElement)) {
    const player = new Player(parentElement, (id) => setTriggerValue("click", { id }));
    const opened = new WeakMap();
    const receive = () => {
      const [scene, animation, cue] = ["scene", "animation", "cue"].map((part) => {
        const bytes = globalThis.netlabPost?.get(`${channel}-${part}`);
        if (bytes && !opened.has(bytes)) opened.set(bytes, unpack(bytes));
        return opened.get(bytes);
      });
      if (!cue || cue.animation !== animation?.id || animation.scene !== scene?.id) return;
      player.root.style.setProperty("--height", cue.height);
      player.show(scene, animation);
      player.select(cue.selected);
    };
    window.addEventListener("netlab-post", receive);
    mounted.set(parentElement, { player, receive });
    receive();
  } else {
    mounted.get(parentElement).player.restyle(); // Streamlit calls again when the theme changes.
  }
  return () => {
    const { player, receive } = mounted.get(parentElement);
    window.removeEventListener("netlab-post", receive);
    player.destroy();
    mounted.delete(parentElement);
  };
}
