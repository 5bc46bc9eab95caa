import { choice, element, iconButton, percent, setIcon } from "./dom.js";

const SPEEDS = { 0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×" };
const DASHES = ["", "5 3"];

/** Milliseconds from one frame to the next: slow at first, where the labels spread. */
const duration = (frame) => Math.max(32, 750 * 0.74 ** frame);

/** The transport controls, and a scrubber that is also the chart of accuracy by iteration. */
export class Timeline {
  constructor(onSeek) {
    this.onSeek = onSeek;
    this.speed = 1;
    this.toggle = iconButton("play", "Play (space)", () => this.playOrPause());
    this.chart = element("svg", { class: "chart", "aria-hidden": "true" });
    this.scrubber = element("input", { type: "range", step: "any", "aria-label": "Iteration" });
    this.scrubber.addEventListener("input", () => {
      this.goTo(Math.round(this.#position(+this.scrubber.value)));
    });
    this.head = element("div", { class: "head" });
    this.iteration = element("div", { class: "iteration" });
    this.accuracy = element("div", { class: "accuracy" });
    const speed = choice("Speed", SPEEDS, (value) => {
      this.speed = +value;
    });
    speed.replaceChildren(...[...speed.options].sort((a, b) => a.value - b.value));
    speed.value = "1";
    this.track = element("div", { class: "track" }, this.chart, this.head, this.scrubber);
    const buttons = [
      iconButton("back", "Step back (←)", () => this.step(-1)),
      this.toggle,
      iconButton("forward", "Step forward (→)", () => this.step(1)),
    ];
    this.root = element(
      "div",
      { class: "timeline" },
      element("div", { class: "transport" }, ...buttons, speed),
      this.track,
      element("div", { class: "readout" }, this.iteration, this.accuracy),
    );
    this.resizing = new ResizeObserver(() => this.runs && this.#draw());
    this.resizing.observe(this.track);
  }

  destroy() {
    this.pause();
    this.resizing.disconnect();
  }

  load(runs) {
    this.runs = runs;
    this.last = Math.max(...runs.map((run) => run.steps.length)) - 1;
    this.times = [0];
    for (let frame = 0; frame < this.last; frame++) {
      this.times.push(this.times[frame] + duration(frame));
    }
    this.scrubber.max = this.times[this.last];
    this.root.hidden = this.last === 0;
    this.#draw();
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.goTo(reducedMotion ? this.last : 0);
    if (this.last && !reducedMotion) this.play();
  }

  play() {
    if (this.time >= this.times[this.last]) this.#seek(0);
    setIcon(this.toggle, "pause", "Pause (space)");
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const time = this.time + Math.min(100, now - before) * this.speed;
      before = now;
      this.playing = requestAnimationFrame(advance);
      if (time < this.times[this.last]) this.#seek(time);
      else this.goTo(this.last);
    };
    this.playing = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    setIcon(this.toggle, "play", "Play (space)");
  }

  playOrPause() {
    if (this.playing) this.goTo(Math.round(this.position));
    else this.play();
  }

  step(frames) {
    this.goTo(Math.round(this.position) + frames);
  }

  goTo(frame) {
    this.pause();
    this.#seek(this.times[Math.max(0, Math.min(this.last, frame))]);
  }

  /** The frame that plays at a time, with a fraction if the time is between two frames. */
  #position(time) {
    const frame = this.times.findLastIndex((start) => start <= time);
    return frame === this.last ? frame : frame + (time - this.times[frame]) / duration(frame);
  }

  #seek(time) {
    this.time = time;
    this.position = this.#position(time);
    this.scrubber.value = time;
    this.head.style.left = percent(time / this.times[this.last] || 0, 2);
    const at = (values) => values[Math.min(values.length - 1, Math.round(this.position))];
    const steps = this.runs.map((run) => `${at(run.steps)} of ${run.steps.at(-1)}`);
    this.iteration.textContent = `Iteration ${[...new Set(steps)].join(" | ")}`;
    this.scrubber.setAttribute("aria-valuetext", this.iteration.textContent);
    const scores = this.runs
      .filter((run) => run.accuracy)
      .map((run) => percent(at(run.accuracy), 1));
    const scope = this.runs[0].sampled ? " of those drawn" : "";
    this.accuracy.textContent = scores.length ? `${scores.join(" | ")} right${scope}` : "";
    this.onSeek(this.position);
  }

  #draw() {
    const [width, height] = [this.track.clientWidth, this.track.clientHeight];
    const x = (frame) => (width * this.times[frame]) / this.times[this.last] || 0;
    this.chart.replaceChildren(
      horizontalLine("axis", width, height - 15),
      ...this.#ticks(x, width, height),
      ...this.#curves(x, width, height),
    );
  }

  /** The iteration numbers under the axis: the last one, and as many others as have room. */
  #ticks(x, width, height) {
    const { steps } = this.runs.find((run) => run.steps.length > this.last);
    const tick = (frame, anchor) =>
      element("text", { x: x(frame), y: height - 2, "text-anchor": anchor }, steps[frame]);
    const ticks = [];
    let freeFrom = 0;
    for (let frame = 0; frame < this.last; frame++) {
      if (x(frame) < freeFrom || x(frame) > width - 36) continue;
      ticks.push(tick(frame, frame === 0 ? "start" : "middle"));
      freeFrom = x(frame) + 34;
    }
    return [...ticks, tick(this.last, "end")];
  }

  /** Each run's accuracy and the base rate, if there are test nodes. */
  #curves(x, width, height) {
    const scored = this.runs.filter((run) => run.accuracy);
    if (!scored.length) return [];
    const values = scored.flatMap((run) => [...run.accuracy, run.baseRate]);
    const [low, high] = [Math.min(...values) - 0.04, Math.max(...values) + 0.02];
    const y = (value) => 3 + ((height - 19) * (high - value)) / (high - low);
    const curves = scored.map(({ accuracy }, side) => {
      const d = `M${accuracy.map((value, frame) => `${x(frame)},${y(value)}`).join("L")}`;
      return element("path", { class: "curve", d, "stroke-dasharray": DASHES[side] });
    });
    const { baseRate } = scored[0];
    const labelY = y(baseRate) + (y(baseRate) < 16 ? 12 : -4);
    const place = { x: width - 4, y: labelY, "text-anchor": "end" };
    const label = element("text", place, `base rate ${percent(baseRate)}`);
    return [...curves, horizontalLine("base", width, y(baseRate)), label];
  }
}

function horizontalLine(name, width, y) {
  return element("line", { class: name, x2: width, y1: y, y2: y });
}
