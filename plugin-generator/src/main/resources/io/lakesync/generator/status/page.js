
const REFRESH_MILLIS = 15000;
const ANSWER_SECONDS = 10;
const SOURCE_SECONDS = 15;
const SWAPS_SHOWN = 5;
const OPEN_UP_TO = 4;
const URGENCY = ["unavailable", "failing", "stalled", "unknown", "checking", "syncing", "behind", "pinned", "current"];
const TROUBLE = URGENCY.slice(0, 4);

const byId = (id) => document.getElementById(id);
const cards = new Map();
let authorization = null;
// The AbortController of the round of checks that is under way, if one is.
let round = null;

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

// The time limit covers the body too.
async function ask(path, seconds, ...signals) {
  const timeout = AbortSignal.timeout(seconds * 1000);
  try {
    return await request(path, AbortSignal.any([timeout, ...signals]));
  } catch (error) {
    throw timeout.aborted ? new Error(`The controller did not answer within ${seconds} s.`) : error;
  }
}

async function request(path, signal) {
  const response = await fetch(`lakesync/tables${path}`, {
    signal,
    cache: "no-store",
    headers: { Accept: "application/json", ...(authorization && { Authorization: authorization }) },
  });
  if (response.ok) return response.json();
  const body = await response.json().catch(() => ({}));
  const message = body.message ?? body.error ?? `The controller answered with HTTP status ${response.status}.`;
  throw Object.assign(new Error(message), { denied: [401, 403].includes(response.status) });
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
  );
}

function progress(swap) {
  const bar = Object.assign(element("progress", ""), { max: swap.segments, value: swap.uploaded });
  const words = `Loading snapshot ${swap.snapshot}: ${swap.uploaded} of ${count(swap.segments, "segment")} uploaded`;
  return element("label", "swap", words, bar);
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

function draw(table, { state, problems, health, history }) {
  const card = cards.get(table);
  const wasTroubled = TROUBLE.includes(card.dataset.state);
  card.open ||= TROUBLE.includes(state) && !wasTroubled;
  card.dataset.state = state;
  card.className = `mirror ${state}`;
  card.replaceChildren(
    summary(table, state, health),
    element(
      "div", "detail",
      ...problems.map((problem) => element("p", "problem", problem.message)),
      health && TROUBLE.includes(state) ? staleness(health.status) : null,
      health?.status.swap ? progress(health.status.swap) : null,
      health?.masks ? masking(health.masks, health.status.now) : null,
      ...(health?.notices ?? []).map((notice) => element("p", "notice", notice.message)),
      history && health.status.snapshot !== null ? past(history, health.status) : null,
    ),
  );
  arrange();
}

function arrange() {
  const urgency = (card) => URGENCY.indexOf(card.dataset.state);
  const drawn = [...cards.keys()].sort().map((table) => cards.get(table)).filter((card) => card.dataset.state);
  drawn.sort((one, other) => urgency(one) - urgency(other));
  const list = byId("mirrors");
  if (list.children.length !== drawn.length || drawn.some((card, index) => list.children[index] !== card)) {
    list.replaceChildren(...drawn);
  }
  byId("tally").replaceChildren(
    ...URGENCY.map((state) => [state, drawn.filter((card) => card.dataset.state === state).length])
      .filter(([, number]) => number > 0)
      .map(([state, number]) => element("li", `pill ${state}`, `${number} ${state}`)),
  );
}

// Returns whether the source has yet to answer. A first, short wait says nothing against it.
async function check(table, patient, signal) {
  try {
    const path = `/${encodeURIComponent(table)}`;
    const wait = patient ? SOURCE_SECONDS : 1;
    const health = await ask(`${path}/health?waitSeconds=${wait}`, wait + ANSWER_SECONDS, signal);
    const history = await ask(`${path}/history`, ANSWER_SECONDS, signal);
    const problems = health.problems.filter((problem) => patient || problem.cause !== "SOURCE_SILENT");
    const waiting = problems.length < health.problems.length;
    if (!waiting || !cards.get(table).dataset.state) {
      draw(table, { state: waiting ? "checking" : health.state.toLowerCase(), problems, health, history });
    }
    return waiting;
  } catch (error) {
    if (!signal.aborted) draw(table, { state: "unknown", problems: [error] });
    return false;
  }
}

// A browser opens six connections to a host, and hung sources must not take them all.
async function checkAll(tables, patient, signal) {
  const queue = [...tables];
  const waiting = [];
  const work = async () => {
    while (queue.length > 0) {
      const table = queue.shift();
      if (await check(table, patient, signal)) waiting.push(table);
    }
  };
  await Promise.all([work(), work(), work(), work(), work()]);
  return waiting;
}

function keepCards(tables) {
  [...cards.keys()].filter((table) => !tables.includes(table)).forEach((table) => cards.delete(table));
  tables
    .filter((table) => !cards.has(table))
    .forEach((table) => cards.set(table, Object.assign(element("details", ""), { open: tables.length <= OPEN_UP_TO })));
  arrange();
}

function say(message, className = "") {
  Object.assign(byId("message"), { textContent: message, hidden: !message, className });
}

async function checkRound(mirrors) {
  round = new AbortController();
  const { signal } = round;
  keepCards(mirrors);
  await checkAll(await checkAll(mirrors, false, signal), true, signal);
  round = null;
  if (!signal.aborted) {
    byId("updated").textContent = `Updated ${new Date().toLocaleTimeString([], { hourCycle: "h23" })}`;
  }
}

// It lists the mirrors even during a long round, so that a frozen controller is soon found out.
async function refresh() {
  try {
    const { mirrors } = await ask("", ANSWER_SECONDS);
    byId("login").hidden = true;
    say(mirrors.length > 0 ? "" : "There are no mirrors that you may read. Create one with lakesync init.");
    if (!round) await checkRound(mirrors);
  } catch (error) {
    round?.abort();
    keepCards([]);
    byId("login").hidden = !error.denied;
    if (error.denied) {
      say(authorization ? "The controller did not accept that log-in." : "");
    } else {
      say(`Cannot list the mirrors, so their states are unknown: ${error.message}`, "problem");
    }
  }
}

// The credentials stay in this variable alone, and are gone with the page.
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  const [user, password] = [byId("user").value, byId("password").value];
  const pair = String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`));
  authorization = user ? `Basic ${btoa(pair)}` : password.trim();
  byId("password").value = "";
  refresh();
});

function refreshIfWatched() {
  if (!document.hidden && byId("login").hidden) refresh();
}

setInterval(refreshIfWatched, REFRESH_MILLIS);
document.addEventListener("visibilitychange", refreshIfWatched);
refresh();
