import { MARK, WRONG } from "./colouring.js";
import { element } from "./dom.js";
import { css } from "./paint.js";

const entry = (shape, colour, text) => ({ shape, colour, text });

function colourEntries({ mode, animation, rightColour }) {
  if (mode === "mistakes") {
    return [entry("disc", css(rightColour), "right"), entry("disc", WRONG, "wrong")];
  }
  return animation.slices.map((colour) => {
    const names = animation.classes.filter((_, code) => animation.colours[code] === colour);
    return entry("disc", colour, names.length > 1 ? `${names.length} rarer classes` : names[0]);
  });
}

/** What the picture's colours and shapes mean, as {shape, colour, text}. */
export function legendEntries(colouring) {
  const { mode, animation, run, theme } = colouring;
  const entries = colourEntries(colouring);
  const blank = css(theme.blank);
  if (run.known.includes(1)) entries.push(entry("square", blank, "known"));
  const blankAs = run.blankAs ?? "no label";
  if (mode === "predicted" && run.shares) entries.push(entry("disc", blank, "paler is less sure"));
  else if (animation.truth.includes(-1)) entries.push(entry("disc", blank, blankAs));
  if (run.otherKind?.includes(1)) entries.push(entry("disc", blank, "small: of another kind"));
  if (run.marked.length) entries.push(entry("dash", MARK, run.markedAs));
  if (run.known.some((_, node) => colouring.mislabelled(node))) {
    entries.push(entry("ring", MARK, "wrong label given"));
  }
  if (run.removed?.includes(1)) {
    entries.push(entry("dots", css(theme.ink), "✕ removed node, and its edges"));
  }
  if (colouring.rival) entries.push(entry("ring", css(theme.ink), "the two disagree"));
  return entries;
}

export function legendItem({ shape, colour, text }) {
  const swatch = element("i", { class: shape });
  swatch.style.setProperty("--colour", colour);
  return element("li", { title: text }, swatch, element("span", {}, text));
}
