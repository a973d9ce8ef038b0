// Cards home against time, a line for each racer.
import { svg } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";

/** @import { Timeline } from "../replay/timeline.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [26, 394, 22, 122];

/**
 * @param {HTMLElement} figure
 * @param {{seat: number, timeline: Timeline}[]} lines
 */
export function drawRaceChart(figure, lines) {
  const longest = Math.max(1000, ...lines.map(({ timeline }) => timeline.replay.elapsed_ms));
  const x = (/** @type {number} */ ms) => (LEFT + ((RIGHT - LEFT) * ms) / longest).toFixed(1);
  const y = (/** @type {number} */ home) => (BOTTOM - ((BOTTOM - TOP) * home) / 52).toFixed(1);
  const paths = lines.flatMap(({ seat, timeline }) => {
    const steps = timeline.frames.map(({ ms, home }) => `H${x(ms)}V${y(home)}`).join("");
    const [endX, endY] = [x(timeline.replay.elapsed_ms), y(timeline.frames.at(-1)?.home ?? 0)];
    return [
      svg("path", { class: `racer seat-${seat}`, d: `M${LEFT} ${BOTTOM}${steps}H${endX}` }),
      svg("circle", { class: `racer-end seat-${seat}`, cx: endX, cy: endY, r: 4 }),
    ];
  });
  figure.replaceChildren(
    svg(
      "svg",
      { class: "chart", viewBox: "0 0 400 142", role: "img", "aria-label": "Cards home against time, for each racer" },
      svg("path", { class: "grid", d: [0, 26, 52].map((home) => `M${LEFT} ${y(home)}H${RIGHT}`).join("") }),
      ...[0, 26, 52].map((home) =>
        svg("text", { x: LEFT - 5, y: Number(y(home)) + 4, "text-anchor": "end" }, String(home)),
      ),
      svg("text", { x: LEFT, y: TOP - 8 }, "Cards home"),
      ...["start", "middle", "end"].map((anchor, half) =>
        svg(
          "text",
          { x: x((longest * half) / 2), y: BOTTOM + 18, "text-anchor": anchor },
          shortDuration((longest * half) / 2),
        ),
      ),
      ...paths,
    ),
  );
}
