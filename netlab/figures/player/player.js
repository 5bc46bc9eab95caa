import { Colouring, MODES } from "./colouring.js";
import { choice, element, iconButton, percent } from "./dom.js";
import { GraphView } from "./graph-view.js";
import { legendEntries, legendItem } from "./legend.js";
import { mix, rgb } from "./paint.js";
import { savePicture } from "./picture.js";
import { searchBox } from "./search.js";
import { Timeline } from "./timeline.js";

const EDGES_PER_NODE = 6; // A denser graph opens with its weaker edges hidden.

/** Plays an animation on a scene. `onSelect` is told the id of a clicked node, or null. */
export class Player {
  constructor(parent, onSelect = () => {}) {
    this.onSelect = onSelect;
    this.views = [];
    this.selected = -1;
    this.timeline = new Timeline((position) => this.#seek(position));
    this.mode = choice("Colour by", MODES, () => this.restyle());
    this.edgeShare = element("input", { type: "range", max: 1, step: "any" });
    this.edgeShare.addEventListener("input", () => this.#redraw());
    this.edgeText = element("span");
    const hint = "Hide weak edges. Each node's strongest stay longest. Inference uses them all.";
    const tools = [
      searchBox(
        () => this.scene,
        (node) => this.#find(node),
      ),
      this.mode,
      element("label", { class: "edge-share", title: hint }, this.edgeShare, this.edgeText),
      iconButton("fit", "Fit the graph (0)", () => this.#fit()),
      iconButton("camera", "Save this frame as a PNG", () => this.#save()),
      iconButton("expand", "Full screen (F)", () => this.#fullScreen()),
    ];
    this.stage = element("div", { class: "stage", role: "img", "aria-label": "The network" });
    this.legend = element("ul", { class: "legend" });
    const rows = [element("div", { class: "tools" }, ...tools), this.stage, this.legend];
    this.root = element("div", { class: "player", tabindex: 0 }, ...rows, this.timeline.root);
    this.root.player = this;
    parent.append(this.root);
    this.onKey = (event) => this.#key(event);
    document.addEventListener("keydown", this.onKey);
  }

  destroy() {
    document.removeEventListener("keydown", this.onKey);
    for (const part of [this.timeline, ...this.views]) part.destroy();
    this.root.remove();
  }

  /** A new animation plays from its start. The camera stays for as long as the scene does. */
  show(scene, animation) {
    if (animation.id === this.animation?.id) return;
    const newScene = scene.id !== this.scene?.id;
    if (newScene) {
      this.scene = scene;
      this.selected = -1;
      this.edgeShare.value = Math.min(
        1,
        (EDGES_PER_NODE * scene.ids.length) / scene.weights.length,
      );
    }
    this.animation = animation;
    this.mode.hidden = !animation.runs[0].accuracy;
    if (this.mode.hidden) this.mode.value = "predicted";
    if (newScene || animation.runs.length !== this.views.length) this.#buildViews();
    this.timeline.position = 0;
    this.restyle();
    this.timeline.load(animation.runs);
    this.root.dataset.animation = animation.id;
  }

  select(id) {
    const node = this.scene.ids.indexOf(id);
    if (node === this.selected) return;
    this.selected = node;
    this.#redraw();
  }

  /** Repaint with the chosen colour mode and the page's current theme. */
  restyle() {
    if (!this.animation) return;
    const style = getComputedStyle(this.root);
    const [ink, paper] = [rgb(style.color), rgb(style.backgroundColor)];
    this.theme = { ink, paper, blank: mix(paper, ink, 0.2) };
    this.colourings = this.animation.runs.map(
      (run) => new Colouring(this.animation, run, this.mode.value, this.theme),
    );
    this.colourings.forEach((colouring, side) => {
      colouring.rival = this.colourings[1 - side];
      colouring.seek(this.timeline.position);
    });
    this.legend.replaceChildren(...legendEntries(this.colourings[0]).map(legendItem));
    this.#redraw();
  }

  #buildViews() {
    for (const view of this.views) view.destroy();
    const others = (view) => this.views.filter((other) => other !== view && other.camera);
    const handlers = {
      onSelect: (node) => this.#pick(node),
      onCamera: (view) => {
        if (!view.moved) return;
        for (const other of others(view)) {
          other.moved = true;
          other.moveTo(view.camera);
        }
      },
      onDrag: (node, { x, y }) => {
        Object.assign(this.scene.nodes[node], { x, y });
        for (const view of this.views) {
          view.network.moveNode(node, x, y);
          view.repaint();
        }
      },
    };
    this.views = this.animation.runs.map(() => new GraphView(this.scene, handlers));
    this.stage.replaceChildren(...this.views.map((view) => view.root));
    for (const view of this.views) view.start();
  }

  #redraw() {
    const edgeCount = Math.round(this.edgeShare.value * this.scene.weights.length);
    this.edgeText.textContent = `${percent(this.edgeShare.value)} of edges`;
    this.views.forEach((view, side) => {
      const { selected, theme } = this;
      view.show({ colouring: this.colourings[side], edgeCount, selected, theme });
    });
  }

  #seek(position) {
    for (const colouring of this.colourings) colouring.seek(position);
    for (const view of this.views) view.paintNodes();
  }

  #pick(node) {
    if (node < 0 && this.selected < 0) return;
    const id = this.scene.ids[node] ?? null;
    this.select(id);
    this.onSelect(id);
  }

  #find(node) {
    this.views[0].focus(node);
    this.#pick(node);
    this.root.focus();
  }

  #fit() {
    for (const view of this.views) view.fit();
  }

  #save() {
    const { accuracy, iteration, root } = this.timeline;
    const caption = root.hidden ? [] : [iteration.textContent, accuracy.textContent];
    savePicture(
      this.views,
      legendEntries(this.colourings[0]),
      caption.filter(Boolean).join(", "),
      this.theme,
    );
  }

  #fullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.root.requestFullscreen();
  }

  /** Keys work in the player, and on the page while no other control has the focus. */
  #key(event) {
    const path = event.composedPath();
    const [target] = path;
    const inPlayer = path.includes(this.root);
    const aroundPlayer = target.contains?.(this.root.getRootNode().host ?? this.root);
    const typing = target.matches?.(".search *, select, .edge-share input");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!this.animation || !(inPlayer || aroundPlayer) || typing || modified) return;
    const actions = {
      " ": () => this.timeline.playOrPause(),
      ArrowLeft: () => this.timeline.step(-1),
      ArrowRight: () => this.timeline.step(1),
      Home: () => this.timeline.goTo(0),
      End: () => this.timeline.goTo(Number.POSITIVE_INFINITY),
      Escape: () => this.#pick(-1),
      f: () => this.#fullScreen(),
      0: () => this.#fit(),
    };
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
