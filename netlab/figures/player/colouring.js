import { percent } from "./dom.js";
import { mix, rgb } from "./paint.js";

export const WRONG = "#d5502a";
export const RIGHT = "#1f78c8";
export const MARK = "#e0218a";

export const MODES = {
  predicted: "Colour: prediction",
  truth: "Colour: true class",
  mistakes: "Colour: mistakes",
};

/** One run of an animation, as colours and words for any node at any frame. */
export class Colouring {
  constructor(animation, run, mode, theme) {
    Object.assign(this, { animation, run, mode, theme });
    this.size = animation.truth.length;
    this.palette = animation.colours.map(rgb);
    this.wrongColour = rgb(WRONG);
    this.rightColour = mix(theme.blank, rgb(RIGHT), 0.4);
    this.colours = new Float32Array(3 * this.size);
    this.seek(0);
  }

  /** Go to a frame, or between two. Past the end of the run, stay at its last frame. */
  seek(position) {
    const last = this.run.steps.length - 1;
    const before = Math.min(Math.floor(position), last);
    const fraction = before < last ? position - before : 0;
    this.frame = fraction < 0.5 ? before : before + 1;
    this.colours.fill(0);
    this.#blendIn(before, 1 - fraction);
    if (fraction) this.#blendIn(before + 1, fraction);
  }

  /** Add each node's colour in one frame, times a weight, to `colours`. */
  #blendIn(frame, weight) {
    const { colours, mode, palette, run, size } = this;
    const { truth } = this.animation;
    const { blank } = this.theme;
    for (let node = 0; node < size; node++) {
      const code = run.codes[frame * size + node];
      const right = code === truth[node];
      let colour = palette[code] ?? blank; // A network with no label has no palette.
      let strength = 1;
      if (mode === "predicted") strength = this.strength(node, frame);
      else if (truth[node] < 0) strength = 0;
      else if (mode === "truth") colour = palette[truth[node]];
      else if (run.known[node] && right) strength = 0;
      else colour = right ? this.rightColour : this.wrongColour;
      for (let i = 0; i < 3; i++) {
        colours[3 * node + i] += weight * (blank[i] + (colour[i] - blank[i]) * strength);
      }
    }
  }

  /** How far the node's confidence is above its class's prior: 0 is drawn grey, 1 in full colour. */
  strength(node, frame = this.frame) {
    const at = frame * this.size + node;
    const prior = this.run.prior[this.run.codes[at]] ?? 0;
    if (prior === 1) return 1 - this.run.noEvidence[node];
    // The confidence was rounded to a byte, which can put it 0.002 above an equal prior.
    const excess = this.run.confidence[at] / 255 - prior - 0.002;
    return Math.sqrt(Math.max(0, excess / (1 - prior)));
  }

  code(node) {
    return this.run.codes[this.frame * this.size + node];
  }

  shares(node) {
    const slices = this.animation.slices.length;
    const at = (this.run.shareFrames[this.frame] * this.size + node) * slices;
    return this.run.shares.subarray(at, at + slices);
  }

  /** Whether a known node was given a label that is not its own. */
  mislabelled(node) {
    const truth = this.animation.truth[node];
    return this.run.known[node] && truth >= 0 && this.code(node) !== truth;
  }

  /** Whether the other run predicts another class. Nodes still at the prior in both do not count. */
  disputed(node) {
    const { rival } = this;
    return (
      rival &&
      !this.run.otherKind[node] &&
      rival.code(node) !== this.code(node) &&
      rival.strength(node) + this.strength(node) > 0
    );
  }

  /** The sentences of the node's tooltip. */
  describe(node) {
    if (this.run.notes) return [this.run.notes[node]];
    if (this.run.otherKind[node]) return ["Of another kind: not predicted, but passes evidence on"];
    const { classes, truth } = this.animation;
    const name = classes[this.code(node)];
    const confidence = percent(this.run.confidence[this.frame * this.size + node] / 255);
    const sentences = [`Predicted: ${name}, ${confidence}`];
    if (this.run.known[node]) sentences[0] = `Known: ${name}`;
    if (this.run.noEvidence[node]) {
      const alone = this.run.prior.includes(1);
      sentences[0] = `No evidence: ${alone ? "only one class is known" : `the prior says ${name}`}`;
    }
    if (truth[node] >= 0 && (!this.run.known[node] || this.mislabelled(node))) {
      sentences.push(`True class: ${classes[truth[node]]}`);
    }
    if (this.run.removed?.[node]) sentences.push("Selection removed its edges");
    return sentences;
  }
}
