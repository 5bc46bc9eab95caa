import { unpack } from "./packets.js";
import { Player } from "./player.js";

/** The player in an exported file, whose packets are in the page as base 64. */
const embedded = (id) =>
  unpack(Uint8Array.from(atob(document.getElementById(id).textContent), (c) => c.charCodeAt(0)));

const alone = new Player(document.body);
alone.show(embedded("scene"), embedded("animation"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => alone.restyle());
