import { unpack } from "./packets.js";
import { Player } from "./player.js";

/** An exported file holds its packets in the page, as base 64. */
function embedded(id) {
  const binary = atob(document.getElementById(id).textContent);
  return unpack(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
}

const player = new Player(document.body);
player.show(embedded("scene"), embedded("animation"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
