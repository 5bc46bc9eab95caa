/**
 * The browser's half of `address.py`. It writes the settings into the URL, with one step of history
 * for each input, and tells the server when Back or Forward has brought other settings.
 */

globalThis.netlabAddress ??= { arrival: 0 };
const tab = globalThis.netlabAddress;

/** Streamlit reads these from the URL itself. */
const isStreamlits = ([name]) => name === "embed" || name === "embed_options";
const entries = () => [...new URLSearchParams(location.search)];
const page = () => location.pathname.split("/").pop();

/**
 * Note the settings that the URL shows. Streamlit empties the query on a page switch, so the URL can
 * be believed only when it has just been written, or brought back from the history.
 */
function noteUrl() {
  const query = new URLSearchParams(entries().filter((entry) => !isStreamlits(entry))).toString();
  tab.shown = { page: page(), query };
}

function reportArrival() {
  tab.arrival += 1;
  tab.send("arrival", { visit: tab.visit, number: tab.arrival, ...tab.shown });
}

function followHistory() {
  if (tab.leaving) return;
  noteUrl();
  reportArrival();
}

function serverHasRead(opened) {
  const own = Object.fromEntries(new URLSearchParams(tab.shown.query));
  const names = Object.keys({ ...own, ...opened });
  return names.every((name) => own[name] === opened[name]);
}

function write({ query, step, destination }) {
  const kept = new URLSearchParams(entries().filter(isStreamlits)).toString();
  const url = new URL(destination ?? location.pathname, location.href);
  url.search = [query, kept].filter(Boolean).join("&");
  const leaving = url.pathname !== location.pathname;

  // An entry that is not ours yet has just been made, by a link or by Streamlit's navigation.
  const isNewStep = history.state?.netlab && step !== tab.step && url.href !== location.href;
  history[isNewStep ? "pushState" : "replaceState"]({ netlab: true }, "", url);
  tab.step = step;
  noteUrl();

  if (leaving) {
    tab.leaving = true;
    dispatchEvent(new PopStateEvent("popstate")); // Streamlit then asks for the page in the URL.
    tab.leaving = false;
  }
}

/**
 * Ask for the page again when it may be out of date, which Streamlit does not do by itself. After a
 * restart or a long sleep the server has forgotten the page, and would lose the next input. While
 * the page was hidden, another tab may have changed the workspace.
 */
function keepFresh() {
  const connection = "data-test-connection-state";
  const app = document.querySelector(`[${connection}]`);
  const refresh = () => {
    const isIdle = app.dataset.testScriptState === "notRunning";
    const isConnected = app.getAttribute(connection) === "CONNECTED";
    if (isIdle && isConnected && !document.hidden) tab.send("refresh", Date.now());
  };
  new MutationObserver(refresh).observe(app, { attributeFilter: [connection] });
  document.addEventListener("visibilitychange", refresh);
}

export default function address({ data, setStateValue }) {
  tab.send = setStateValue;
  if (!tab.visit) {
    // Capturing puts this before Streamlit's listener, so that its request carries the report.
    addEventListener("popstate", followHistory, { capture: true });
    keepFresh();
  }
  if (tab.visit !== data.visit) {
    // After a restart of the server, Streamlit may have begun the visit with an old query.
    Object.assign(tab, { visit: data.visit, arrival: 0, step: data.step });
    if (tab.shown && !serverHasRead(data.opened)) reportArrival();
  }
  // Any other answer was made before the server knew of the last press of Back.
  if (data.arrival === tab.arrival) write(data);
}
