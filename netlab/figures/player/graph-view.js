import { MARK } from "./colouring.js";
import { element } from "./dom.js";
import { captions, cross, css, lines, pie, ring, stamp } from "./paint.js";

const PIE_RADIUS = 8; // In CSS pixels. Nodes this large show their class shares and their names.
const FRAME_BUDGET = 10; // Edges that take more milliseconds are moved as a picture, not redrawn.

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
    this.network.on("afterDrawing", () => this.#follow());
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
    this.#follow();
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
    this.image = new ImageData(this.canvases[1].width, this.canvases[1].height);
    const camera = this.camera;
    this.camera = this.edgeCamera = null;
    this.network.setSize(`${width}px`, `${height}px`);
    if (this.moved) this.moveTo(camera);
    else this.fit();
  }

  /** Take over vis-network's camera, if that has moved. */
  #follow() {
    const camera = { ...this.network.getViewPosition(), scale: this.network.getScale() };
    const same = (key) => Math.abs(camera[key] - this.camera[key]) < 1e-6;
    if (!this.image || (this.camera && ["x", "y", "scale"].every(same))) return;
    this.camera = camera;
    this.handlers.onCamera(this);
    if (!this.edgeCamera || this.edgeMillis < FRAME_BUDGET) return this.repaint();

    const from = this.edgeCamera;
    const [dx, dy] = [(from.x - camera.x) * camera.scale, (from.y - camera.y) * camera.scale];
    this.canvases[0].style.transform = `translate(${dx}px, ${dy}px) scale(${camera.scale / from.scale})`;
    this.#project();
    this.#paintNames();
    this.paintNodes();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.#paintEdges(), 150);
  }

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
    this.close = this.radius >= PIE_RADIUS * ratio;
  }

  #context(layer) {
    const context = this.canvases[layer].getContext("2d");
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    return context;
  }

  #paintEdges() {
    const { colouring, edgeCount, theme } = this.look;
    const { edges, weights } = this.scene;
    const context = this.#context(0);
    // Hairlines are drawn many times faster than any other width.
    const thick = this.close && this.visible.length < 300 && edgeCount < 20000;
    const width = (weight) => (thick ? this.ratio * Math.min(5, Math.ceil(weight * 2) / 2) : 1);
    const crowding = (edgeCount * this.visible.length) / this.xs.length;
    const alpha = Math.min(0.4, Math.max(0.015, (55 * this.ratio) / (crowding + 1) ** 0.75));
    context.strokeStyle = css(theme.ink, alpha);
    const { marked, removed } = colouring.run;
    const cut = (pairs, edge) =>
      Boolean(removed?.[pairs[2 * edge]] || removed?.[pairs[2 * edge + 1]]);
    lines(context, this.xs, this.ys, edges, edgeCount, (edge) =>
      cut(edges, edge) ? 0 : width(weights[edge]),
    );
    const markedCount = Math.ceil((marked.length * edgeCount) / edges.length || 0);
    context.strokeStyle = MARK;
    context.globalAlpha = Math.min(0.8, 1.3 * alpha);
    lines(context, this.xs, this.ys, marked, markedCount, (edge) =>
      cut(marked, edge) ? 0 : width(1),
    );
    if (removed) {
      context.strokeStyle = css(theme.ink);
      context.setLineDash([2 * this.ratio, 4 * this.ratio]);
      lines(context, this.xs, this.ys, edges, edgeCount, (edge) => +cut(edges, edge));
      lines(context, this.xs, this.ys, marked, markedCount, (edge) => +cut(marked, edge));
      context.setLineDash([]);
    }
    context.globalAlpha = 1;
    this.canvases[0].style.transform = "";
    this.edgeCamera = this.camera;
    // Canvases are rasterised later, so the clock cannot tell; this is the cost of a hairline.
    this.edgeMillis = (edgeCount + markedCount) / 400;
  }

  paintNodes() {
    if (!this.look || !this.camera) return;
    const { colouring, theme } = this.look;
    const { colours, run } = colouring;
    const { image, radius, xs, ys } = this;
    const pies = this.close && colouring.mode === "predicted" && run.shares;
    image.data.fill(0);
    if (colouring.rival) {
      const [halo, [red, green, blue]] = [radius + 1.3 * this.ratio, theme.ink];
      for (const node of this.visible) {
        if (colouring.disputed(node)) stamp(image, xs[node], ys[node], halo, red, green, blue);
      }
    }
    for (const known of [0, 1]) {
      const [size, outline] = known ? [Math.max(radius, 2.6), theme.ink] : [radius, null];
      for (const node of this.visible) {
        if (run.known[node] !== known) continue;
        const at = 3 * node;
        stamp(
          image,
          xs[node],
          ys[node],
          size,
          colours[at],
          colours[at + 1],
          colours[at + 2],
          outline,
        );
      }
    }
    const context = this.canvases[1].getContext("2d");
    context.putImageData(image, 0, 0);
    for (const node of this.visible) {
      if (pies && !run.known[node]) {
        context.globalAlpha = Math.min(1, 0.1 + 1.6 * colouring.strength(node));
        pie(
          context,
          xs[node],
          ys[node],
          0.8 * radius,
          colouring.shares(node),
          colouring.animation.slices,
        );
        context.globalAlpha = 1;
      } else if (colouring.mislabelled(node)) {
        ring(context, xs[node], ys[node], 1.7 * radius + 2, MARK, 1.5 * this.ratio);
      }
      if (run.removed?.[node])
        cross(context, xs[node], ys[node], radius + 1.5, css(theme.ink), this.ratio);
    }
    if (this.hovered >= 0) this.#describe();
  }

  /** The top layer: names when zoomed in, and the edges of the selected and the hovered node. */
  #paintNames() {
    const { colouring, selected, theme } = this.look;
    const { radius, ratio, xs, ys } = this;
    const context = this.#context(2);
    const picked = [...new Set([selected, this.hovered])].filter((node) => node >= 0);
    for (const node of picked) {
      for (const [pairs, colour] of [
        [this.scene.edges, css(theme.ink, this.close ? 0.8 : 0.45)],
        [colouring.run.marked, MARK],
      ]) {
        context.strokeStyle = colour;
        context.lineWidth = this.close ? 1.5 * ratio : 1;
        context.beginPath();
        for (let at = pairs.indexOf(node); at >= 0; at = pairs.indexOf(node, at + 1)) {
          this.#spoke(context, node, pairs[at ^ 1]);
        }
        context.stroke();
      }
      ring(context, xs[node], ys[node], 1.3 * radius + 3 * ratio, css(theme.ink), 2 * ratio);
    }
    const named = [
      ...(selected >= 0 ? [selected] : []),
      ...(this.close ? this.visible.slice(0, 400) : []),
    ];
    const items = named.map((node) => ({
      text: this.scene.names?.[node] || this.scene.ids[node],
      x: xs[node],
      y: ys[node] + (node === selected ? 1.3 * radius + 6 * ratio : 1.1 * radius + 2),
    }));
    const size = Math.min(15, Math.max(11, (0.9 * radius) / ratio)) * ratio;
    captions(context, items, size, css(theme.ink), css(theme.paper, 0.85));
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
    let [nearest, least] = [-1, (1.2 * this.radius + 4 * this.ratio) ** 2];
    for (const node of this.visible ?? []) {
      const square = (this.xs[node] - x * this.ratio) ** 2 + (this.ys[node] - y * this.ratio) ** 2;
      if (square < least) [nearest, least] = [node, square];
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
    if (node >= 0) this.#describe();
  }

  #describe() {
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
