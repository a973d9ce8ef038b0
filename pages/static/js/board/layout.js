// Where every card lies. Lengths are in card widths until they are multiplied by `width`.
import { SUITS, columnNumbers } from "../engine/board.js";
import { cardsIn, cellsOf, faceDownIn, hasReserve, isSpreadDown } from "./piles.js";

/** @import { Board, Rules } from "api-types" */

export const CARD_HEIGHT = 1.4;
/** `strip` holds a card's rank and suit: no column is ever tighter than that, or looser than `loosest`. */
const USUAL_STEPS = { strip: 0.39, loosest: 0.52, fan: 0.42 };
const LARGE_STEPS = { strip: 0.51, loosest: 0.6, fan: 0.53 };
/** The share of a step that a face-down card takes. */
const BACK_SHARE = 0.36;
const GAP = 0.08;
const PITCH = 1 + GAP;
/** Cells and foundations that share a row close up, to leave a space between the two groups. */
const TIGHT_PITCH = 1.03;
const MARGIN = 0.14;
const ROW_GAP = 0.2;
const SIDE_GAP = 0.3;
const WIDEST_CARD = 170;
const READABLE_CARD = 56;
/** The stock, and the waste with its fan. */
const STOCK_PLACES = 3;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Rect
 * @typedef {Point & {zone: Rect}} Slot  `zone` is the area that counts as the pile
 * @typedef {Point & {z: number, pile: string, isFanned: boolean, isShown: boolean, isFaceDown: boolean}} Place
 * @typedef {{width: number, slots: Map<string, Slot>, places: Map<string, Place>}} Layout
 * @typedef {{rows: number, hasPilesAtSides: boolean}} Arrangement
 */

/** @type {(cards: number, strip: number) => number} */
const minColumnHeight = (cards, strip) => CARD_HEIGHT + Math.max(0, cards - 1) * strip;

/** @type {(board: Board, pile: string) => number} in face-up cards */
const lengthOf = (board, pile) => cardsIn(board, pile).length - (1 - BACK_SHARE) * faceDownIn(board, pile);

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(rules: Rules, arrangement: Arrangement) => number} */
const columnsPerRow = (rules, { rows }) => Math.ceil(rules.column_sizes.length / rows);

/** @type {(rules: Rules, arrangement: Arrangement) => number} */
const stockMargin = (rules, { hasPilesAtSides }) => (hasPilesAtSides && rules.draw_count ? PITCH + SIDE_GAP : 0);

/** @type {(rules: Rules, arrangement: Arrangement) => number} */
const cellMargin = (rules, { hasPilesAtSides }) =>
  hasPilesAtSides && rules.cells ? Math.ceil(rules.cells / 2) * PITCH + SIDE_GAP : 0;

/** @param {Rules} rules the left and right margins together. With cells, a phone has no room for any. */
const edges = (rules) => (rules.cells ? 0 : GAP);

/** @param {Rules} rules */
const reserveMargin = (rules) => (hasReserve(rules) ? PITCH + SIDE_GAP : 0);

/** @param {Rules} rules */
const placesBeforeHome = (rules) => (rules.draw_count ? STOCK_PLACES : 0) + rules.cells;

/** @type {(rules: Rules, arrangement: Arrangement) => number} the wider of the columns and the row above */
const rowSpan = (rules, arrangement) =>
  Math.max(
    reserveMargin(rules) + columnsPerRow(rules, arrangement) * PITCH,
    arrangement.hasPilesAtSides ? 0 : (placesBeforeHome(rules) + SUITS.length) * PITCH,
  );

/** @type {(rules: Rules, arrangement: Arrangement) => number} */
const totalWidth = (rules, arrangement) =>
  stockMargin(rules, arrangement) +
  cellMargin(rules, arrangement) +
  rowSpan(rules, arrangement) +
  (arrangement.hasPilesAtSides ? SIDE_GAP + 2 * PITCH : 0) +
  edges(rules);

/** @type {(arrangement: Arrangement, longest: number[], strip: number) => number} */
const totalHeight = ({ hasPilesAtSides }, longest, strip) =>
  2 * MARGIN +
  sum(longest.map((cards) => minColumnHeight(cards, strip))) +
  ROW_GAP * (longest.length - 1) +
  (hasPilesAtSides ? 0 : CARD_HEIGHT + ROW_GAP);

/** @type {(rules: Rules, arrangement: Arrangement, fan: number) => number} two rows of piles, and the waste's fan */
const sidesHeight = (rules, { hasPilesAtSides }, fan) =>
  hasPilesAtSides ? 2 * (MARGIN + CARD_HEIGHT) + ROW_GAP + Math.max(0, rules.draw_count - 1) * fan : 0;

/**
 * Depends on the window alone, so that piles never change places during a game.
 * @param {Rules} rules
 * @param {number} roomX
 * @param {number} roomY
 */
function chooseArrangement(rules, roomX, roomY) {
  const dealt = Math.max(...rules.column_sizes);
  const usualLongest = rules.hides_cards ? 8 + BACK_SHARE * (dealt - 1) : dealt + (rules.run ? 5 : 3);
  const options = (rules.column_sizes.length > 8 ? [1, 2] : [1]).flatMap((rows) =>
    [false, true].map((hasPilesAtSides) => {
      const arrangement = { rows, hasPilesAtSides };
      const height = totalHeight(arrangement, Array(rows).fill(usualLongest), USUAL_STEPS.strip);
      const width = Math.min(roomX / totalWidth(rules, arrangement), roomY / height, WIDEST_CARD);
      // The familiar arrangement is given up only for clearly larger cards,
      // and cells leave the top only for readable ones.
      const size = rules.cells ? Math.min(width, READABLE_CARD) : width;
      return { arrangement, width, score: size / (rows > 1 ? 1.25 : 1) / (hasPilesAtSides ? 1.08 : 1) };
    }),
  );
  return options.sort((a, b) => b.score - a.score)[0];
}

/**
 * @param {Rules} rules
 * @param {Board} board
 * @param {number} roomX
 * @param {number} roomY
 * @param {number} covered how much of the foot lies under notices. Cards keep out of it, and piles keep their places.
 * @param {{leftHanded: boolean, largeIndices: boolean}} settings
 * @returns {Layout}
 */
export function layOut(rules, board, roomX, roomY, covered, { leftHanded, largeIndices }) {
  const { strip, loosest, fan } = largeIndices ? LARGE_STEPS : USUAL_STEPS;
  const { arrangement, width: usualWidth } = chooseArrangement(rules, roomX, roomY);
  const perRow = columnsPerRow(rules, arrangement);
  const rows = Array.from({ length: arrangement.rows }, (_, row) =>
    columnNumbers(board).slice(row * perRow, (row + 1) * perRow),
  );
  const longest = rows.map((columns) => Math.max(...[...columns, "reserve"].map((pile) => lengthOf(board, pile))));
  // A column too long for the window shrinks every card, rather than hide an index.
  const clearY = Math.max(roomY - covered, roomY / 3);
  const needed = Math.max(totalHeight(arrangement, longest, strip), sidesHeight(rules, arrangement, fan));
  const width = Math.min(usualWidth, clearY / needed);
  const height = width * CARD_HEIGHT;
  const unit = Math.min(roomX / totalWidth(rules, arrangement), usualWidth * 1.2);
  const left = (roomX - unit * totalWidth(rules, arrangement)) / 2 + (unit * edges(rules)) / 2;
  const top = MARGIN * width;
  const stride = height + ROW_GAP * width;

  /** @type {Layout} */
  const layout = { width, slots: new Map(), places: new Map() };

  /**
   * The left-handed layout mirrors the groups of piles, but each still reads from left to right.
   * @param {string[]} piles
   */
  const inOrder = (piles) => (leftHanded ? [...piles].reverse() : piles);

  /**
   * @param {string} pile
   * @param {number} offset from the left, or in a mirror from the right, in units
   * @param {number} y
   * @param {Point} [step] from one spread card to the next
   * @param {number} [zoneHeight]
   */
  function put(pile, offset, y, step = { x: 0, y: 0 }, zoneHeight = height) {
    // Even in a mirror a fan opens to the right, or it would cover its ranks. So it starts further left.
    const mirrored = roomX - left - (offset + PITCH) * unit - step.x * (rules.draw_count - 1);
    const zone = { x: leftHanded ? mirrored : left + offset * unit, y, width: unit * PITCH, height: zoneHeight };
    const x = zone.x + (zone.width - width) / 2;
    layout.slots.set(pile, { x, y, zone });
    const cards = cardsIn(board, pile);
    const spread = isSpreadDown(pile) ? cards.length : pile === "waste" ? rules.draw_count : Number(pile !== "stock");
    const [firstShown, faceDown] = [Math.max(0, cards.length - spread), faceDownIn(board, pile)];
    cards.forEach((card, index) => {
      const steps = Math.max(0, index - firstShown - (1 - BACK_SHARE) * Math.min(index, faceDown));
      const isFanned = step.x > 0 && index < cards.length - 1;
      const point = { x: x + steps * step.x, y: y + steps * step.y };
      layout.places.set(card, {
        ...point,
        z: index + 1,
        pile,
        isFanned,
        isShown: index >= firstShown,
        isFaceDown: index < faceDown,
      });
    });
  }

  const columnsLeft = stockMargin(rules, arrangement) + cellMargin(rules, arrangement);
  const span = rowSpan(rules, arrangement);
  if (arrangement.hasPilesAtSides) {
    /** @type {(piles: string[], offset: number) => void} */
    const putInTwoRows = (piles, offset) => {
      const half = Math.ceil(piles.length / 2);
      [piles.slice(0, half), piles.slice(half)].forEach((row, below) => {
        inOrder(row).forEach((pile, index) => put(pile, offset + index * PITCH, top + below * stride));
      });
    };
    putInTwoRows(cellsOf(rules), stockMargin(rules, arrangement));
    putInTwoRows(SUITS, columnsLeft + span + SIDE_GAP);
  } else {
    const step = rules.cells ? TIGHT_PITCH : PITCH;
    const homeLeft = (span - PITCH - (SUITS.length - 1) * step) / (placesBeforeHome(rules) ? 1 : 2);
    inOrder(cellsOf(rules)).forEach((cell, index) =>
      put(cell, (rules.draw_count ? STOCK_PLACES * PITCH : 0) + index * step, top),
    );
    inOrder(SUITS).forEach((suit, index) => put(suit, homeLeft + index * step, top));
  }
  if (rules.draw_count) {
    put("stock", 0, top);
    if (arrangement.hasPilesAtSides) put("waste", 0, top + stride, { x: 0, y: fan * width });
    else put("waste", PITCH, top, { x: fan * width, y: 0 });
  }

  let y = arrangement.hasPilesAtSides ? top : top + stride;
  const room = clearY - y - top - ROW_GAP * width * (arrangement.rows - 1);
  rowHeights(
    room,
    longest.map((cards) => minColumnHeight(cards, strip) * width),
  ).forEach((rowHeight, row) => {
    /** @type {(pile: string, offset: number) => void} */
    const spreadDown = (pile, offset) => {
      const step = Math.min(loosest * width, (rowHeight - height) / Math.max(1, lengthOf(board, pile) - 1));
      put(pile, columnsLeft + offset, y, { x: 0, y: step }, rowHeight);
    };
    // Beside a reserve, the columns line up with the foundations.
    const indent = (span - rows[row].length * PITCH) / (hasReserve(rules) ? 1 : 2);
    if (hasReserve(rules) && !row) spreadDown("reserve", 0);
    inOrder(rows[row]).forEach((column, index) => spreadDown(column, indent + index * PITCH));
    y += rowHeight + ROW_GAP * width;
  });
  return layout;
}

/**
 * Equal shares, unless a row needs more.
 * @param {number} room
 * @param {number[]} needs of one row, or two
 */
function rowHeights(room, needs) {
  if (needs.length === 1) return [room];
  const first = Math.min(Math.max(room / 2, needs[0]), room - needs[1]);
  return [first, room - first];
}
