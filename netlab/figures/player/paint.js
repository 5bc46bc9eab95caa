/** Painting on canvases. Positions here are device pixels, and colours are [red, green, blue]. */

export const css = ([r, g, b], alpha = 1) => `rgba(${r | 0},${g | 0},${b | 0},${alpha})`;

export const mix = (from, to, share) => from.map((value, i) => value + (to[i] - value) * share);

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

export function rgb(colour) {
  probe.fillStyle = colour;
  probe.fillRect(0, 0, 1, 1);
  return [...probe.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

/**
 * Write a smooth disc, or a square with an outline, straight into an image.
 * Twenty thousand of these take a few milliseconds; as canvas paths, a few thousand would
 * take a whole frame.
 */
export function stamp(image, x, y, radius, red, green, blue, outline) {
  const { data, width, height } = image;
  const left = Math.max(0, (x - radius) | 0);
  const right = Math.min(width - 1, (x + radius) | 0);
  const top = Math.max(0, (y - radius) | 0);
  const bottom = Math.min(height - 1, (y + radius) | 0);
  const inner = radius - Math.max(0.7, radius * 0.24);
  for (let row = top; row <= bottom; row++) {
    const dy = row + 0.5 - y;
    for (let column = left; column <= right; column++) {
      const at = 4 * (row * width + column);
      const dx = column + 0.5 - x;
      const distance = outline
        ? Math.max(Math.abs(dx), Math.abs(dy))
        : Math.sqrt(dx * dx + dy * dy);
      const cover = 255 * Math.min(1, radius + 0.5 - distance);
      // A faint rim must not overwrite a much more opaque pixel of another node.
      if (cover <= 0 || cover < data[at + 3] - 128) continue;
      const edge = outline ? Math.min(1, Math.max(0, distance + 0.5 - inner)) : 0;
      data[at] = edge ? red + (outline[0] - red) * edge : red;
      data[at + 1] = edge ? green + (outline[1] - green) * edge : green;
      data[at + 2] = edge ? blue + (outline[2] - blue) * edge : blue;
      data[at + 3] = Math.max(cover, data[at + 3]);
    }
  }
}

export function pie(context, x, y, radius, shares, colours) {
  const whole = shares.reduce((sum, share) => sum + share, 0);
  let angle = -Math.PI / 2;
  shares.forEach((share, slice) => {
    if (!share) return;
    const end = angle + (2 * Math.PI * share) / whole;
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, radius, angle, end);
    context.fillStyle = colours[slice];
    context.fill();
    angle = end;
  });
}

export function ring(context, x, y, radius, colour, width) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

export function cross(context, x, y, reach, colour, width) {
  context.beginPath();
  for (const slope of [-1, 1]) {
    context.moveTo(x - reach, y - slope * reach);
    context.lineTo(x + reach, y + slope * reach);
  }
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/**
 * Draw a line for each of the first `count` pairs of nodes, unless its width is 0.
 * Short paths are far quicker to rasterise than one long one.
 */
export function lines(context, xs, ys, pairs, count, widthOf) {
  const { width, height } = context.canvas;
  let pending = 0;
  context.beginPath();
  for (let edge = 0; edge < count; edge++) {
    const [i, j] = [pairs[2 * edge], pairs[2 * edge + 1]];
    const beside = Math.max(xs[i], xs[j]) < 0 || Math.min(xs[i], xs[j]) > width;
    const aboveOrBelow = Math.max(ys[i], ys[j]) < 0 || Math.min(ys[i], ys[j]) > height;
    if (beside || aboveOrBelow) continue;
    const lineWidth = widthOf(edge);
    if (!lineWidth) continue;
    if (pending === 64 || lineWidth !== context.lineWidth) {
      context.stroke();
      context.beginPath();
      context.lineWidth = lineWidth;
      pending = 0;
    }
    context.moveTo(xs[i], ys[i]);
    context.lineTo(xs[j], ys[j]);
    pending++;
  }
  context.stroke();
}

/**
 * Draw an arrowhead at each end of the first `count` pairs for which `hasHead(place)` holds.
 * Its tip is `gapOf(node, slant)` from the node's centre, where `slant` is 1 along an axis and
 * √2 along a diagonal.
 */
export function arrowheads(context, xs, ys, pairs, count, size, hasHead, gapOf) {
  const { width, height } = context.canvas;
  for (let place = 0; place < 2 * count; place++) {
    const [to, from] = [pairs[place], pairs[place ^ 1]];
    const inView = xs[to] > 0 && xs[to] < width && ys[to] > 0 && ys[to] < height;
    if (!inView || !hasHead(place)) continue;
    const distance = Math.hypot(xs[from] - xs[to], ys[from] - ys[to]);
    const [dx, dy] = [(xs[from] - xs[to]) / distance, (ys[from] - ys[to]) / distance];
    const gap = gapOf(to, 1 / Math.max(Math.abs(dx), Math.abs(dy)));
    const [x, y] = [xs[to] + gap * dx, ys[to] + gap * dy];
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + size * (dx - 0.38 * dy), y + size * (dy + 0.38 * dx));
    context.lineTo(x + size * (dx + 0.38 * dy), y + size * (dy - 0.38 * dx));
    context.fill();
  }
}

/** Write each text under its node, leaving out those that would cover an earlier one. */
export function captions(context, items, size, ink, paper) {
  context.font = `${size}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "top";
  context.lineJoin = "round";
  context.lineWidth = size / 4;
  context.strokeStyle = paper;
  context.fillStyle = ink;
  const taken = [];
  for (const { text, x, y } of items) {
    const short = text.length > 26 ? `${text.slice(0, 25)}…` : text;
    const half = context.measureText(short).width / 2 + 2;
    const covers = (other) =>
      Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < size * 1.15;
    if (taken.some(covers)) continue;
    taken.push({ x, y, half });
    context.strokeText(short, x, y);
    context.fillText(short, x, y);
  }
}
