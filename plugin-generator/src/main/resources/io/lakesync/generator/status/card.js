
// What the card of one mirror shows.

const SWAPS_SHOWN = 5;

// Strings become text nodes, so nothing that a controller says is ever parsed as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter((child) => child !== null));
  return node;
}

function count(number, thing) {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

function span(millis) {
  const seconds = Math.max(0, Math.round(millis / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86400)} days`;
}

function size(bytes) {
  const power = Math.floor(Math.log2(Math.max(1, bytes)) / 10);
  return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${["B", "KB", "MB", "GB", "TB", "PB"][power]}`;
}

function fact(label, value) {
  return element("div", "fact", element("small", "", label), value);
}

function lagOf(health) {
  const lag = health?.lag;
  if (lag?.commits == null) return "unknown";
  if (lag.commits === 0) return "none";
  return count(lag.commits, "commit") + (lag.millis == null ? "" : `, ${span(lag.millis)}`);
}

// The query is text in the link, and the table's name is text in the query.
function consoleLink(table) {
  const database = table.includes(".") ? `SET database = '${table.split(".")[0].replaceAll("'", "''")}'; ` : "";
  const query = `${database}SELECT * FROM "${table.replaceAll('"', '""')}" LIMIT 10`;
  const href = `./#/query?query=${encodeURIComponent(query)}`;
  return Object.assign(element("a", "", "Query"), { href, target: "_blank", ariaLabel: `Query ${table}` });
}

function summary(table, state, health) {
  const status = health?.status;
  return element(
    "summary", "",
    fact(status?.taskType.replace("TableIngestionTask", "") ?? "Table", element("h2", "", table)),
    element("span", "pill", state),
    fact("Source snapshot", health?.source ?? "unknown"),
    fact("Mirrored snapshot", status ? status.snapshot ?? "none" : "unknown"),
    fact("Lag", lagOf(health)),
    fact("Next run", !health ? "unknown" : health.nextRun == null ? "none" : `in ${span(health.nextRun - status.now)}`),
    consoleLink(table),
  );
}

function progress(swap) {
  const bar = Object.assign(element("progress", ""), { max: swap.segments, value: swap.uploaded });
  const words = `Loading snapshot ${swap.snapshot}: ${swap.uploaded} of ${count(swap.segments, "segment")} uploaded`;
  const { rowsPerSecond, millisLeft } = swap.load ?? {};
  const rate = rowsPerSecond == null ? "" : `, ${count(rowsPerSecond, "row")} a second`;
  return element("label", "swap", words + rate + (millisLeft == null ? "" : `, ${span(millisLeft)} left`), bar);
}

function rowsIn(rows, segments) {
  return `${count(rows, "row")} in ${count(segments, "segment")}`;
}

function masking({ choice, segments, rows, eraseBy }, now) {
  const sentences = [];
  if (choice) sentences.push(`Masks are ${choice.on ? "on" : "off, so deletes rebuild segments"}, because ${choice.reason}.`);
  if (segments > 0) sentences.push(`Masked: ${rowsIn(rows, segments)}.`);
  if (eraseBy > now) sentences.push(`The oldest must be erased within ${span(eraseBy - now)}.`);
  return sentences.length > 0 ? element("p", "masks", sentences.join(" ")) : null;
}

function swapTable(swaps, now) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const shown = swaps.slice(0, SWAPS_SHOWN);
  const anyMasked = shown.some((swap) => swap.masked > 0);
  return element(
    "table", "",
    row("th", ["Committed", "Snapshot", "Took", "Segments", "Rows built", "Size", ...(anyMasked ? ["Masked"] : [])]),
    ...shown.map((swap) =>
      row("td", [
        `${span(now - swap.committed)} ago`,
        swap.snapshot,
        span(swap.committed - swap.began),
        `+${swap.built} −${swap.dropped}`,
        swap.rows.toLocaleString("en"),
        size(swap.bytes),
        ...(anyMasked ? [swap.masked > 0 ? rowsIn(swap.maskedRows, swap.masked) : "none"] : []),
      ]),
    ),
  );
}

// A pinned mirror's runs do not look for new commits, so their time says nothing about its lag.
function staleness({ now, currentAsOf, pin }) {
  return currentAsOf && pin == null ? element("p", "notice", `Last current ${span(now - currentAsOf)} ago.`) : null;
}

function past({ swaps, lag }, { now, pin }) {
  const part = (title, content) =>
    element("section", "", element("h3", "", title), content || element("p", "empty", "Nothing yet."));
  return element(
    "div", "past",
    part(
      "Lag, as the time since it was last known to be current",
      pin == null ? lag.seconds.length && plot(lag) : element("p", "empty", "Not measured while it is pinned."),
    ),
    part("Recent swaps", swaps.recent.length && swapTable(swaps.recent, now)),
  );
}

// Each kind of line has a box of its own, so that one that comes or goes shifts no other.
function detail({ state, problems, health, history }) {
  const box = (...lines) => element("div", "lines", ...lines);
  return element(
    "div", "detail",
    box(...problems.map((problem) => element("p", "problem", problem.message))),
    box(health && TROUBLE.includes(state) ? staleness(health.status) : null),
    box(health?.status.swap ? progress(health.status.swap) : null),
    box(health?.masks ? masking(health.masks, health.status.now) : null),
    box(...(health?.notices ?? []).map((notice) => element("p", "notice", notice.message))),
    history && health.status.snapshot !== null ? past(history, health.status) : null,
  );
}
