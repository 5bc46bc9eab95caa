import { MARK } from "./colouring.js";
import { element } from "./dom.js";
import { arrowheads, captions, cross, css, lines, pie, ring, stamp } from "./paint.js";

const PIE_RADIUS = 8; // In CSS pixels. Nodes this large show their class shares and their names.
const FRAME_BUDGET = 10; // In milliseconds. Slower edges are not redrawn while the camera moves.
const [EDGE_LAYER, NODE_LAYER, NAME_LAYER] = [0, 1, 2];

/**
 * One picture of the graph. vis-network holds the nodes and handles panning, zooming and dragging;
 * the painting is done on three canvases under it, which is many times faster than its own.
 */
export class GraphView {
  constructor(scene, { onSelect, onCamera, onDrag }) {
    this.scene = scene;
    this.xs = new Float32Array(scene.nodes.length);
    this.ys = new Float32Array(scene.nodes.length);
    this.canvases = ["edges", "nodes", "names"].map((name) => element("canvas", { class: name }));
    this.surface = element("div", { class: "surface" });
    this.title = element("div", { class: "title" });
    this.tooltip = element("div", { class: "tooltip", hidden: "" });
    const layers = [...this.canvases, this.surface, this.title, this.tooltip];
    this.root = element("div", { class: "view" }, ...layers);
    this.handlers = { onSelect, onCamera, onDrag };
    this.look = null;
    this.hovered = -1;
    this.edgeMillis = 0;
  }

  /** Call once the root is in the document. */
  start() {
    const options = JSON.parse(this.scene.options);
    const nodeDimensions = { width: 2 * options.nodes.size, height: 2 * options.nodes.size };
    const invisible = { drawNode() {}, nodeDimensions };
    options.nodes.ctxRenderer = () => invisible;
    this.network = new globalThis.vis.Network(this.surface, { nodes: this.scene.nodes }, options);
    this.network.on("afterDrawing", () => this.#followCamera());
    this.network.on("click", ({ pointer }) => this.handlers.onSelect(this.#nodeAt(pointer.DOM)));
    this.network.on("dragging", ({ nodes: [node] }) => {
      if (node === undefined) this.moved = true;
      else this.handlers.onDrag(node, this.network.getPosition(node));
    });
    this.network.on("dragEnd", () => this.network.unselectAll());
    this.network.on("zoom", () => {
      this.moved = true;
    });
    this.surface.addEventListener("pointermove", (event) => this.#hover(event));
    this.surface.addEventListener("pointerleave", () => this.#hover(null));
    this.resizing = new ResizeObserver(() => this.#resize());
    this.resizing.observe(this.root);
    this.#resize();
  }

  destroy() {
    clearTimeout(this.settling);
    this.resizing.disconnect();
    this.network.destroy();
    this.root.remove();
  }

  /** `look` holds the colouring, the theme, the selected node and how many edges to draw. */
  show(look) {
    this.look = look;
    this.title.textContent = look.colouring.run.title;
    this.repaint();
  }

  repaint() {
    if (!this.look || !this.camera) return;
    this.#project();
    this.#paintEdges();
    this.#paintNames();
    this.paintNodes();
  }

  fit() {
    const extent = (axis) =>
      this.scene.nodes.reduce((most, n) => Math.max(most, Math.abs(n[axis])), 0);
    const [width, height] = [this.root.clientWidth, this.root.clientHeight];
    const margin = this.scene.spacing;
    const scale = Math.min(width / 2 / (extent("x") + margin), height / 2 / (extent("y") + margin));
    this.moved = false;
    this.moveTo({ x: 0, y: 0, scale: Math.min(scale, 2.5) });
  }

  focus(node) {
    const { x, y } = this.scene.nodes[node];
    this.moved = true;
    this.moveTo({ x, y, scale: Math.max(this.camera.scale, 0.75) });
  }

  moveTo({ x, y, scale }) {
    this.network.moveTo({ position: { x, y }, scale });
    this.#followCamera();
  }

  #resize() {
    const [width, height] = [this.root.clientWidth, this.root.clientHeight];
    if (!width || !height || this.size === `${width}×${height}`) return;
    this.size = `${width}×${height}`;
    this.ratio = Math.min(2, window.devicePixelRatio);
    for (const canvas of this.canvases) {
      canvas.width = Math.round(width * this.ratio);
      canvas.height = Math.round(height * this.ratio);
    }
    this.image = new ImageData(this.canvases[NODE_LAYER].width, this.canvases[NODE_LAYER].height);
    const camera = this.camera;
    this.camera = this.edgeCamera = null;
    this.network.setSize(`${width}px`, `${height}px`);
    if (this.moved) this.moveTo(camera);
    else this.fit();
  }

  /** Take over vis-network's camera, if that has moved. */
  #followCamera() {
    const camera = { ...this.network.getViewPosition(), scale: this.network.getScale() };
    const same = (key) => Math.abs(camera[key] - this.camera[key]) < 1e-6;
    if (!this.image || (this.camera && ["x", "y", "scale"].every(same))) return;
    this.camera = camera;
    this.handlers.onCamera(this);
    if (!this.edgeCamera || this.edgeMillis < FRAME_BUDGET) return this.repaint();

    // Slide and scale the old picture of the edges, and redraw them once the camera rests.
    const from = this.edgeCamera;
    const [dx, dy] = [(from.x - camera.x) * camera.scale, (from.y - camera.y) * camera.scale];
    this.canvases[EDGE_LAYER].style.transform =
      `translate(${dx}px, ${dy}px) scale(${camera.scale / from.scale})`;
    this.#project();
    this.#paintNames();
    this.paintNodes();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.#paintEdges(), 150);
  }

  /** Work out each node's position on the canvas, the nodes' radius, and which are in view. */
  #project() {
    const { camera, image, ratio, scene } = this;
    const scale = camera.scale * ratio;
    const spacing = scene.spacing * camera.scale;
    this.radius = ratio * Math.max(1.3, Math.min(22, 0.44 * spacing, 2 + 0.22 * spacing));
    this.visible = [];
    scene.nodes.forEach(({ x, y }, node) => {
      const px = (x - camera.x) * scale + image.width / 2;
      const py = (y - camera.y) * scale + image.height / 2;
      this.xs[node] = px;
      this.ys[node] = py;
      const inside = Math.abs(px - image.width / 2) < image.width / 2 + this.radius;
      if (inside && py > -this.radius && py < image.height + this.radius) this.visible.push(node);
    });
    this.closeUp = this.radius >= PIE_RADIUS * ratio;
  }

  #clearedContext(layer) {
    const context = this.canvases[layer].getContext("2d");
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    return context;
  }

  #paintEdges() {
    const { colouring, edgeCount, theme } = this.look;
    const { edges, heads, weights } = this.scene;
    const context = this.#clearedContext(EDGE_LAYER);
    // Hairlines are drawn many times faster than any other width.
    const thick = this.closeUp && this.visible.length < 300 && edgeCount < 20000;
    const width = (weight) => (thick ? this.ratio * Math.min(5, Math.ceil(weight * 2) / 2) : 1);
    const crowding = (edgeCount * this.visible.length) / this.xs.length;
    const alpha = Math.min(0.4, Math.max(0.015, (55 * this.ratio) / (crowding + 1) ** 0.75));
    context.strokeStyle = css(theme.ink, alpha);
    const { marked, removed } = colouring.run;
    const isCut = (pairs, edge) =>
      Boolean(removed?.[pairs[2 * edge]] || removed?.[pairs[2 * edge + 1]]);
    lines(context, this.xs, this.ys, edges, edgeCount, (edge) =>
      isCut(edges, edge) ? 0 : width(weights[edge]),
    );
    const markedCount = Math.ceil((marked.length * edgeCount) / edges.length || 0);
    context.strokeStyle = MARK;
    context.globalAlpha = Math.min(0.8, 1.3 * alpha);
    lines(context, this.xs, this.ys, marked, markedCount, (edge) =>
      isCut(marked, edge) ? 0 : width(1),
    );
    if (removed) {
      context.strokeStyle = css(theme.ink);
      context.setLineDash([2 * this.ratio, 4 * this.ratio]);
      lines(context, this.xs, this.ys, edges, edgeCount, (edge) => (isCut(edges, edge) ? 1 : 0));
      lines(context, this.xs, this.ys, marked, markedCount, (edge) =>
        isCut(marked, edge) ? 1 : 0,
      );
      context.setLineDash([]);
    }
    context.globalAlpha = 1;
    if (heads && this.closeUp) {
      context.fillStyle = css(theme.ink, Math.min(0.65, 0.2 + 1.5 * alpha));
      this.#arrows(context, edges, edgeCount, (end) => heads[end] && !isCut(edges, end >> 1));
    }
    this.canvases[EDGE_LAYER].style.transform = "";
    this.edgeCamera = this.camera;
    // The browser rasterises later, so the time cannot be measured here. This is an estimate.
    this.edgeMillis = (edgeCount + markedCount) / 400;
  }

  /** Arrowheads that touch their nodes, of which the known ones are squares. */
  #arrows(context, pairs, count, hasHead) {
    const { radius, ratio, xs, ys } = this;
    const { known } = this.look.colouring.run;
    const size = Math.max(7 * ratio, 0.6 * radius);
    const gapOf = (node, slant) => radius * (known[node] ? slant : this.#scaleOf(node)) + ratio;
    arrowheads(context, xs, ys, pairs, count, size, hasHead, gapOf);
  }

  paintNodes() {
    if (!this.look || !this.camera) return;
    this.image.data.fill(0);
    this.#stampHalos();
    this.#stampNodes();
    const context = this.canvases[NODE_LAYER].getContext("2d");
    context.putImageData(this.image, 0, 0);
    this.#decorateNodes(context);
    if (this.hovered >= 0) this.#showTooltip();
  }

  /** A dark disc behind each node on which two runs disagree. */
  #stampHalos() {
    const { colouring, theme } = this.look;
    if (!colouring.rival) return;
    const { image, xs, ys } = this;
    const radius = this.radius + 1.3 * this.ratio;
    const [red, green, blue] = theme.ink;
    for (const node of this.visible) {
      if (colouring.disputed(node)) stamp(image, xs[node], ys[node], radius, red, green, blue);
    }
  }

  /** Unknown nodes are discs. Known nodes are outlined squares, and go on top. */
  #stampNodes() {
    const { colours, run } = this.look.colouring;
    const { image, xs, ys } = this;
    for (const known of [0, 1]) {
      const radius = known ? Math.max(this.radius, 2.6) : this.radius;
      const outline = known ? this.look.theme.ink : null;
      for (const node of this.visible) {
        if (run.known[node] !== known) continue;
        const red = colours[3 * node];
        const green = colours[3 * node + 1];
        const blue = colours[3 * node + 2];
        const size = radius * this.#scaleOf(node);
        stamp(image, xs[node], ys[node], size, red, green, blue, outline);
      }
    }
  }

  /** A node of another kind than the labelled ones is drawn small. */
  #scaleOf(node) {
    return this.look.colouring.run.otherKind?.[node] ? 0.5 : 1;
  }

  /** Pie charts in a close-up, a ring for a wrong label given, and a cross for a removed node. */
  #decorateNodes(context) {
    const { colouring, theme } = this.look;
    const { animation, run } = colouring;
    const { radius, ratio, xs, ys } = this;
    const showsPies = this.closeUp && colouring.mode === "predicted" && run.shares;
    for (const node of this.visible) {
      const x = xs[node];
      const y = ys[node];
      if (showsPies && !run.known[node] && !run.otherKind[node]) {
        context.globalAlpha = Math.min(1, 0.1 + 1.6 * colouring.strength(node));
        pie(context, x, y, 0.8 * radius, colouring.shares(node), animation.slices);
        context.globalAlpha = 1;
      } else if (colouring.mislabelled(node)) {
        ring(context, x, y, 1.7 * radius + 2, MARK, 1.5 * ratio);
      }
      if (run.removed?.[node]) cross(context, x, y, radius + 1.5, css(theme.ink), ratio);
    }
  }

  /** The top layer: names when zoomed in, and the edges of the selected and the hovered node. */
  #paintNames() {
    const { selected, theme } = this.look;
    const { radius, ratio, xs, ys } = this;
    const context = this.#clearedContext(NAME_LAYER);
    for (const node of new Set([selected, this.hovered])) {
      if (node >= 0) this.#highlight(context, node);
    }
    const named = this.closeUp ? this.visible.slice(0, 400) : [];
    if (selected >= 0) named.unshift(selected);
    const items = named.map((node) => ({
      text: this.scene.names?.[node] || this.scene.ids[node],
      x: xs[node],
      y: ys[node] + (node === selected ? 1.3 * radius + 6 * ratio : 1.1 * radius + 2),
    }));
    const size = Math.min(15, Math.max(11, (0.9 * radius) / ratio)) * ratio;
    captions(context, items, size, css(theme.ink), css(theme.paper, 0.85));
  }

  /** Draw all of a node's edges, hidden ones too, and a ring around it. */
  #highlight(context, node) {
    const { colouring, theme } = this.look;
    const { radius, ratio, xs, ys } = this;
    this.#spokes(context, node, this.scene.edges, css(theme.ink, this.closeUp ? 0.8 : 0.45));
    const { edges, heads } = this.scene;
    if (heads && this.closeUp) {
      context.fillStyle = css(theme.ink);
      const isOwn = (end) => heads[end] && (edges[end] === node || edges[end ^ 1] === node);
      this.#arrows(context, edges, edges.length / 2, isOwn);
    }
    this.#spokes(context, node, colouring.run.marked, MARK);
    ring(context, xs[node], ys[node], 1.3 * radius + 3 * ratio, css(theme.ink), 2 * ratio);
  }

  #spokes(context, node, pairs, colour) {
    context.strokeStyle = colour;
    context.lineWidth = this.closeUp ? 1.5 * this.ratio : 1;
    context.beginPath();
    for (let at = pairs.indexOf(node); at >= 0; at = pairs.indexOf(node, at + 1)) {
      const otherEnd = at % 2 === 0 ? at + 1 : at - 1;
      this.#spoke(context, node, pairs[otherEnd]);
    }
    context.stroke();
  }

  /** A line between two nodes that stops short of both, so as not to cover them. */
  #spoke(context, from, to) {
    const { xs, ys } = this;
    const [dx, dy] = [xs[to] - xs[from], ys[to] - ys[from]];
    const gap = Math.min(0.5, (1.15 * this.radius) / Math.hypot(dx, dy));
    context.moveTo(xs[from] + gap * dx, ys[from] + gap * dy);
    context.lineTo(xs[to] - gap * dx, ys[to] - gap * dy);
  }

  #nodeAt({ x, y }) {
    let nearest = -1;
    let least = (1.2 * this.radius + 4 * this.ratio) ** 2;
    for (const node of this.visible ?? []) {
      const square = (this.xs[node] - x * this.ratio) ** 2 + (this.ys[node] - y * this.ratio) ** 2;
      if (square < least) {
        nearest = node;
        least = square;
      }
    }
    return nearest;
  }

  #hover(event) {
    const idle = event && !event.buttons;
    const node = idle ? this.#nodeAt({ x: event.offsetX, y: event.offsetY }) : -1;
    if (node === this.hovered || !this.look) return;
    this.hovered = node;
    this.tooltip.hidden = node < 0;
    this.surface.style.cursor = node < 0 ? "" : "pointer";
    this.#paintNames();
    if (node >= 0) this.#showTooltip();
  }

  #showTooltip() {
    const { hovered: node, ratio, root, scene, tooltip } = this;
    tooltip.replaceChildren(
      element("b", {}, scene.names?.[node] || scene.ids[node]),
      ...this.look.colouring.describe(node).map((sentence) => element("div", {}, sentence)),
    );
    const [x, y] = [this.xs[node] / ratio, this.ys[node] / ratio];
    const gap = this.radius / ratio + 10;
    const left = x > root.clientWidth / 2 ? x - gap - tooltip.offsetWidth : x + gap;
    const top = y > root.clientHeight / 2 ? y - tooltip.offsetHeight : y;
    tooltip.style.translate = `${left}px ${top}px`;
  }
}
