
const REFRESH_MILLIS = 15000;
const ANSWER_SECONDS = 10;
const SOURCE_SECONDS = 15;
const OPEN_UP_TO = 4;
// In a longer list, cards do not open by themselves even when in trouble.
const LONG_LIST = 30;
const URGENCY = ["unavailable", "failing", "stalled", "unknown", "checking", "syncing", "behind", "paused", "pinned", "current"];
const TROUBLE = URGENCY.slice(0, 4);

const byId = (id) => document.getElementById(id);
const cards = new Map();
// The last that is known of each mirror.
const reports = new Map();
let answeredAt = null;
let authorization = null;
// The AbortController of the round of checks that is under way, if one is.
let round = null;

// The time limit covers the body too.
async function ask(path, seconds, ...signals) {
  const timeout = AbortSignal.timeout(seconds * 1000);
  try {
    return await request(path, AbortSignal.any([timeout, ...signals]));
  } catch (error) {
    if (timeout.aborted) throw new Error(`The controller did not answer within ${seconds} s.`);
    throw error instanceof TypeError ? new Error("The connection to the controller failed.") : error;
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

// A closed card has no detail, so that a hundred of them stay light.
function redraw(table) {
  const card = cards.get(table);
  const report = reports.get(table);
  if (report) redrawChildren(card, [summary(table, report.state, report.health), ...(card.open ? [detail(report)] : [])]);
}

function draw(table, report) {
  const card = cards.get(table);
  card.open ||= TROUBLE.includes(report.state) && !TROUBLE.includes(reports.get(table)?.state) && cards.size <= LONG_LIST;
  card.className = `mirror ${report.state}`;
  reports.set(table, report);
  redraw(table);
  arrange();
}

function arrange() {
  const stateOf = (table) => reports.get(table).state;
  const urgency = (table) => URGENCY.indexOf(stateOf(table));
  const tables = [...reports.keys()].sort().sort((one, other) => urgency(one) - urgency(other));
  reorderChildren(byId("mirrors"), tables.map((table) => cards.get(table)));
  const sought = byId("search").value.trim().toLowerCase();
  tables.forEach((table) => (cards.get(table).hidden = !table.toLowerCase().includes(sought) && stateOf(table) !== sought));
  byId("search").hidden = cards.size <= OPEN_UP_TO && !sought;
  byId("unmatched").hidden = !sought || tables.some((table) => !cards.get(table).hidden);
  redrawChildren(
    byId("tally"),
    URGENCY.map((state) => [state, tables.filter((table) => stateOf(table) === state).length])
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
    if (!waiting || !reports.has(table)) {
      draw(table, { state: waiting ? "checking" : health.state.toLowerCase(), problems, health, history });
    }
    return waiting;
  } catch (error) {
    // If the whole controller is lost, the round ends and the card keeps its last state.
    if (!signal.aborted) await listMirrors();
    if (!signal.aborted) draw(table, { state: "unknown", problems: [error] });
    return false;
  }
}

// A browser opens six connections to a host, and hung sources must not take them all.
async function checkAll(tables, patient, signal) {
  const queue = [...tables];
  const waiting = [];
  const work = async () => {
    while (queue.length > 0 && !signal.aborted) {
      const table = queue.shift();
      if (await check(table, patient, signal)) waiting.push(table);
    }
  };
  await Promise.all([work(), work(), work(), work(), work()]);
  return waiting;
}

function keepCards(tables) {
  for (const gone of [...cards.keys()].filter((table) => !tables.includes(table))) {
    cards.delete(gone);
    reports.delete(gone);
  }
  for (const table of tables.filter((name) => !cards.has(name))) {
    cards.set(table, Object.assign(element("details", ""), { open: tables.length <= OPEN_UP_TO, ontoggle: () => redraw(table) }));
  }
  arrange();
}

function say(message, className = "") {
  redrawChildren(Object.assign(byId("message"), { hidden: !message, className }), [new Text(message)]);
}

async function checkRound(mirrors) {
  round = new AbortController();
  const { signal } = round;
  keepCards(mirrors);
  await checkAll(await checkAll(mirrors, false, signal), true, signal);
  round = null;
  if (!signal.aborted) {
    answeredAt = new Date().toLocaleTimeString([], { hourCycle: "h23" });
    byId("updated").textContent = `Updated ${answeredAt}`;
  }
}

// Returns their names. If the controller does not give them, the page says why, and the round ends.
async function listMirrors() {
  try {
    const { mirrors } = await ask("", ANSWER_SECONDS);
    byId("login").hidden = true;
    byId("mirrors").classList.remove("stale");
    say(mirrors.length > 0 ? "" : "There are no mirrors that you may read. Create one with lakesync init.");
    return mirrors;
  } catch (error) {
    round?.abort();
    if (error.denied) {
      keepCards([]);
      byId("login").hidden = false;
      say(authorization ? whyDenied(authorization) : "", "problem");
    } else {
      byId("mirrors").classList.add("stale");
      const known = reports.size > 0 ? `Below is the last known state${answeredAt ? `, from ${answeredAt}` : ""}.` : "";
      say(`Lost the controller at ${location.host}. ${error.message} ${known}`, "problem");
    }
    return null;
  }
}

// It lists the mirrors even during a long round, so that a frozen controller is soon found out.
async function refresh() {
  const mirrors = await listMirrors();
  if (mirrors && !round) await checkRound(mirrors);
}

// The credentials stay in this variable alone, and are gone with the page.
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  const { header, fault } = readLogIn(byId("user").value, byId("password").value);
  say(fault ?? "", "problem");
  if (header) {
    authorization = header;
    byId("password").value = "";
    refresh();
  }
});

byId("search").addEventListener("input", arrange);

function refreshIfWatched() {
  if (!document.hidden && byId("login").hidden) refresh();
}

setInterval(refreshIfWatched, REFRESH_MILLIS);
document.addEventListener("visibilitychange", refreshIfWatched);
refresh();
