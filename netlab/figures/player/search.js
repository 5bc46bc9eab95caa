import { element } from "./dom.js";

const MOST_MATCHES = 8;

/** A box that finds nodes by name or id. `scene()` gives the scene that is showing. */
export function searchBox(scene, onPick) {
  const attributes = { type: "search", placeholder: "Find a node", "aria-label": "Find a node" };
  const input = element("input", attributes);
  const list = element("div", { class: "matches" });
  const pick = (node) => {
    input.value = "";
    list.replaceChildren();
    onPick(node);
  };
  input.addEventListener("input", () => {
    const { ids, names } = scene();
    const query = input.value.trim().toLowerCase();
    const items = matches(ids, names, query).map((node) =>
      element("button", { type: "button", onclick: () => pick(node) }, names?.[node] || ids[node]),
    );
    if (query && !items.length) items.push(element("div", {}, "No drawn node matches"));
    list.replaceChildren(...items);
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") list.firstChild?.click();
  });
  return element("div", { class: "search" }, input, list);
}

function matches(ids, names, query) {
  if (!query) return [];
  const exact = [];
  const partial = [];
  for (let node = 0; node < ids.length; node++) {
    const texts = [ids[node].toLowerCase(), (names?.[node] ?? "").toLowerCase()];
    if (texts.includes(query)) exact.push(node);
    else if (texts.some((text) => text.includes(query))) partial.push(node);
  }
  return [...exact, ...partial].slice(0, MOST_MATCHES);
}
