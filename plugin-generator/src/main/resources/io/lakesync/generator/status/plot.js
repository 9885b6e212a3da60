"use strict";

const PLOT = { width: 540, height: 132, left: 46, top: 8, bottom: 20, shortestMinutes: 10 };
const ROUND_SECONDS = [10, 30, 60, 120, 240, 600, 1200, 1800, 3600, 14400, 21600, 43200, 86400];

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

function timeOfDay(minute) {
  return new Date(minute * 60000).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

// The stretches of minutes in which a controller watched, each as [minute, seconds] pairs.
function stretches(log) {
  const all = [[]];
  log.seconds.forEach((seconds, index) => {
    if (seconds < 0) {
      all.push([]);
    } else {
      all.at(-1).push([log.lastMinute - log.seconds.length + 1 + index, seconds]);
    }
  });
  return all.filter((stretch) => stretch.length > 0);
}

function plot(log) {
  const worst = Math.max(...log.seconds);
  const ceiling = ROUND_SECONDS.find((round) => round >= worst) ?? Math.ceil(worst / 345600) * 345600;
  const minutes = Math.max(log.seconds.length - 1, PLOT.shortestMinutes);
  const first = log.lastMinute - minutes;
  const floor = PLOT.height - PLOT.bottom;
  const step = (PLOT.width - PLOT.left - 2) / minutes;
  const x = (minute) => PLOT.left + (minute - first) * step;
  const y = (seconds) => floor - (seconds / ceiling) * (floor - PLOT.top);

  const rules = [0, ceiling / 2, ceiling].flatMap((seconds) => [
    shape("line", { class: "rule", x1: PLOT.left, x2: PLOT.width, y1: y(seconds), y2: y(seconds) }),
    shape("text", { x: PLOT.left - 8, y: y(seconds) + 4, "text-anchor": "end" }, seconds ? span(seconds * 1000) : "0"),
  ]);
  const times = ["start", "middle", "end"].map((anchor, index) => {
    const minute = first + Math.round((minutes * index) / 2);
    return shape("text", { x: x(minute), y: PLOT.height - 4, "text-anchor": anchor }, timeOfDay(minute));
  });
  const curves = stretches(log).flatMap((stretch) => {
    const [start, end] = [stretch[0], stretch.at(-1)];
    const points = [start, ...stretch].map(([minute, seconds]) => `${x(minute)},${y(seconds)}`).join(" ");
    return [
      shape("polygon", { class: "area", points: `${x(start[0])},${floor} ${points} ${x(end[0])},${floor}` }),
      shape("polyline", { class: "curve", points }),
    ];
  });
  const spots = stretches(log).flat().map(([minute, seconds]) =>
    shape(
      "rect",
      { class: "spot", x: x(minute) - step / 2, width: step, y: PLOT.top, height: floor - PLOT.top },
      shape("title", {}, `${timeOfDay(minute)}: ${span(seconds * 1000)}`),
    ),
  );
  return shape(
    "svg",
    { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": `Lag, at worst ${span(worst * 1000)}` },
    ...rules, ...times, ...curves, ...spots,
  );
}
