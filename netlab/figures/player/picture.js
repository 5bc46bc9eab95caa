import { element } from "./dom.js";
import { css } from "./paint.js";

/** Download the views as one PNG, with a caption above and the legend below. */
export function savePicture(views, entries, caption, theme) {
  const { ratio } = views[0];
  const { width, height } = views[0].canvases[0];
  const line = 24 * ratio;
  const gap = 16 * ratio;
  const canvas = element("canvas", { width: width * views.length });
  const context = canvas.getContext("2d");
  const font = `${14 * ratio}px system-ui, sans-serif`;

  context.font = font;
  let x = gap;
  let row = 0;
  const placed = entries.map((entry) => {
    const length = line + context.measureText(entry.text).width + gap;
    if (x > gap && x + length > canvas.width) {
      x = gap;
      row++;
    }
    x += length;
    return { ...entry, x: x - length, y: height + (row + 2) * line };
  });

  canvas.height = height + (row + 3) * line;
  context.fillStyle = css(theme.paper);
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { font, textBaseline: "middle", fillStyle: css(theme.ink) });
  context.fillText(caption, gap, 0.7 * line);
  views.forEach((view, side) => {
    view.repaint();
    for (const layer of view.canvases) context.drawImage(layer, side * width, 1.3 * line);
    context.fillText(view.title.textContent, side * width + gap, 1.7 * line);
  });
  for (const entry of placed) {
    swatch(context, entry, 6 * ratio, css(theme.ink));
    context.fillStyle = css(theme.ink);
    context.fillText(entry.text, entry.x + 0.8 * line, entry.y);
  }
  element("a", { href: canvas.toDataURL(), download: "netlab.png" }).click();
}

function swatch(context, { shape, colour, x, y }, radius, ink) {
  context.beginPath();
  if (shape === "disc" || shape === "ring") context.arc(x + radius, y, radius, 0, 2 * Math.PI);
  else if (shape === "square") context.rect(x, y - radius, 2 * radius, 2 * radius);
  else context.rect(x, y - 1, 2 * radius, 2);
  Object.assign(context, { fillStyle: colour, strokeStyle: shape === "ring" ? colour : ink });
  context.lineWidth = radius / 4;
  if (shape !== "ring") context.fill();
  if (shape === "ring" || shape === "square") context.stroke();
}
