const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  back: "M6 6h2v12H6zm12 0v12l-9-6z",
  forward: "M16 6h2v12h-2zM6 6v12l9-6z",
  fit: "M11 2h2v5h-2zm0 15h2v5h-2zM2 11h5v2H2zm15 0h5v2h-5zm-5-2a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  camera: "M9 4 7.5 6H3v13h18V6h-4.5L15 4zm3 4.5a4 4 0 1 1 0 8 4 4 0 0 1 0-8z",
  expand: "M4 4h6v2H6v4H4zm10 0h6v6h-2V6h-4zM4 14h2v4h4v2H4zm14 0h2v6h-6v-2h4z",
};

/** Build an element. Strings become text nodes, so users' text can never become markup. */
export function element(tag, attributes = {}, ...children) {
  const isSvg = ["svg", "path", "line", "text", "circle"].includes(tag);
  const node = isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export function setIcon(button, name, label) {
  button.title = label;
  button.setAttribute("aria-label", label);
  button.replaceChildren(
    element("svg", { viewBox: "0 0 24 24" }, element("path", { d: ICONS[name] })),
  );
}

export function iconButton(name, label, onclick) {
  const button = element("button", { type: "button", class: `icon ${name}`, onclick });
  setIcon(button, name, label);
  return button;
}

export function choice(label, options, onchange) {
  const items = Object.entries(options).map(([value, text]) => element("option", { value }, text));
  const attributes = { "aria-label": label, title: label };
  const select = element("select", attributes, ...items);
  select.addEventListener("change", () => onchange(select.value));
  return select;
}

export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
