// The shapes of the pieces, in a box of 100 by 100.

/**
 * A `body` is filled with the army's colour. A `line` and a `dot` are drawn on it, and a `cord` on the board.
 * @typedef {{style: "body" | "line" | "dot" | "cord" | "beak", path: string, transform?: string}} Part
 */

/** @type {(style: Part["style"]) => (path: string) => Part} */
const partIn = (style) => (path) => ({ style, path });
const [body, line, dot, cord] = [partIn("body"), partIn("line"), partIn("dot"), partIn("cord")];

/** @type {(x: number, y: number, radius: number) => string} */
const circle = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** @type {(y: number, width: number) => Part} */
const collar = (y, width) => body(`M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`);

/** @type {(width: number) => Part} */
const foot = (width) => body(`M${50 - width / 2} 90h${width}v-4q0-7-7-7h${14 - width}q-7 0-7 7z`);

/** @type {(transform: string, parts: Part[]) => Part[]} */
const moved = (transform, parts) =>
  parts.map((part) => ({ ...part, transform: `${transform} ${part.transform ?? ""}` }));

/** @type {(angles: number[], centre: string, parts: Part[]) => Part[]} */
const fanned = (angles, centre, parts) => angles.flatMap((angle) => moved(`rotate(${angle} ${centre})`, parts));

const pawnStem = [body("M34 79c6-8 9-16 9-26h14c0 10 3 18 9 26z"), collar(47, 24), foot(46)];
const pawn = [...pawnStem, body(circle(50, 35, 12.5))];
const stem = body("M35 79c6-6 7-11 7-18h16c0 7 1 12 7 18z");
const mitre = [body("M50 17c16 12 21 25 13 40H37c-8-15-3-28 13-40z"), body(circle(50, 13, 5)), line("M57 30l-9 13")];
const horse = [
  body("M31 79c0-13 13-19 15-31-5 3-10 3-14 7-3 4-7 4-10 2-4-2-6-6-4-10l13-20c2-4 5-6 8-7V10l9 8c20 1 30 24 25 61z"),
  dot(circle(36, 33, 2.6)),
  line("M53 27c10 6 14 23 12 44"),
];
const band = body("M31 71h38v8H31z");
const feather = [body("M50 42c-9-10-8-25 0-36 8 11 9 26 0 36z"), line("M50 20v14")];
const sword = [body("M50 4l6 9v47H44V13z"), body("M47 64h6v14h-6z"), body("M38 59h24v6H38z")];

const archbishop = [
  ...moved("translate(16 0)", [stem, ...mitre, collar(56, 24)]),
  ...moved("translate(-7 10) scale(.88)", horse),
  foot(68),
];
const chancellor = [
  ...moved("translate(9 -3) scale(.84)", horse),
  body("M25 52h11v7h8v-7h12v7h8v-7h11v14l-6 5v8H31v-8l-6-5z"),
  foot(56),
];

const crown = [
  body("M32 72L17 32l18 19-2-30 12 26 5-31 5 31 12-26-2 30 18-19-15 40z"),
  ...[
    [16, 29],
    [32, 19],
    [50, 13],
    [68, 19],
    [84, 29],
  ].map(([x, y]) => body(circle(x, y, 5))),
  band,
  line("M36 63q14-5 28 0"),
];
const tower = [body("M32 79l4-41h28l4 41z"), body("M27 15h11v8h7v-8h10v8h7v-8h11v17l-7 7H34l-7-7z")];
const coronet = body("M36 24L32 5l11 8 7-11 7 11 11-8-4 19z");
const helmet = [body("M27 79c0-14 7-20 14-23h18c7 3 14 9 14 23z"), body("M33 56V38c0-26 34-26 34 0v18z")];

/** By the well-known piece whose moves they stand for. @type {Record<string, Part[]>} */
export const FIGURES = {
  pawn,
  knight: [...horse, foot(56)],
  bishop: [stem, ...mitre, collar(56, 26), foot(52)],
  rook: [...tower, foot(56)],
  queen: [...crown, foot(56)],
  king: [
    body("M46.5 5h7v7h7v7h-7v12h-7V19h-7v-7h7z"),
    body("M32 72c-2-10-15-16-15-28 0-14 21-18 33-4 12-14 33-10 33 4 0 12-13 18-15 28z"),
    body("M50 27c11 3 9 15 0 32-9-17-11-29 0-32z"),
    band,
    line("M36 64q14-5 28 0"),
    foot(56),
  ],
  archbishop,
  chancellor,
  amazon: [...moved("translate(2 -4) scale(.96)", crown), ...moved("translate(15 25) scale(.7)", horse), foot(60)],
  centaur: [...moved("translate(10 -1) scale(.9)", [coronet]), ...moved("translate(6 10) scale(.88)", horse), foot(56)],
  nightrider: [...moved("translate(20 8) scale(.9)", horse), ...moved("translate(-7 8) scale(.9)", horse), foot(72)],
  grasshopper: moved("rotate(180 50 50)", [...crown, foot(56)]),
  dragonKing: [coronet, ...moved("translate(7.5 12) scale(.85)", tower), foot(56)],
  dragonHorse: [
    stem,
    ...moved("translate(7.5 9) scale(.85)", mitre),
    ...moved("translate(0 1)", [coronet]),
    collar(56, 26),
    foot(52),
  ],
  man: [...helmet, line("M40 39h20M50 39v10"), foot(54)],
  ferz: [stem, body("M50 16l23 22-23 22-23-22z"), line("M43 31l14 14M57 31L43 45"), collar(56, 28), foot(50)],
  wazir: [stem, body("M32 22h36v35H32z"), line("M50 30v19M40.5 39.5h19"), collar(56, 28), foot(50)],
  silver: [...helmet, line("M42 30l16 18M58 30L42 48M50 28v11"), foot(54)],
  gold: [...helmet, line("M50 27v23M39 40h22M42 31l8 9 8-9"), foot(54)],
  lance: [body("M46 79V42h8v37z"), body("M50 5l14 28-14 13-14-13z"), line("M50 19v16"), collar(50, 22), foot(44)],
  cannon: [
    body("M14 58c-6-14 2-22 12-25l54-17 7 21-51 24c-9 5-18 5-22-3z"),
    body(circle(47, 62, 18)),
    line("M47 50v24M35 62h24"),
    foot(56),
  ],
  elephant: [
    body("M38 79V58c-6 0-10-2-12-6 0 8 1 15 4 20l-11 4C10 62 10 16 44 16c26 0 36 26 32 63z"),
    body("M34 52c-6 8-16 10-26 5 9-1 15-4 19-10z"),
    line("M48 29c20-6 22 24 4 30"),
    dot(circle(32, 35, 2.6)),
    foot(56),
  ],
};

/** What blocks a cell, by its name. @type {Record<string, Part[]>} */
export const WALLS = {
  wall: [body("M8 8h84v84H8z"), line("M8 36h84M8 64h84M50 8v28M29 36v28M71 36v28M50 64v28")],
  duck: [
    { style: "beak", path: "M27 25L7 33l20 9z" },
    body("M32 48C14 34 26 13 42 13s24 18 13 34c12 5 25 3 35-6 4 28-10 45-38 45-34 0-40-26-20-38z"),
    line("M42 63c6 12 24 10 30-3"),
    dot(circle(37, 28, 3)),
  ],
};

/** Pieces that have a picture of their own, by their names. @type {Map<string, Part[]>} */
export const ART = new Map(
  Object.entries({
    "super pawn": [...pawnStem, body("M50 12l6 13 14 2-10 10 2 14-12-7-12 7 2-14-10-10 14-2z")],
    "returning pawn": [...pawnStem, body("M33 22h34L50 50z"), dot(circle(50, 31, 3))],
    archer: [
      cord("M38 12L24 44l14 32"),
      body("M36 8c44 12 44 60 0 72v-8c30-12 30-44 0-56z"),
      body("M12 35h9l7 6h46v-7l16 10-16 10v-7H28l-7 6h-9l5-9z"),
      foot(52),
    ],
    cyclops: [
      body("M43 26l7-16 7 16z"),
      body("M29 79c-4-18-10-55 21-57 31 2 25 39 21 57z"),
      line("M34 46q16-17 32 0-16 17-32 0zM41 68h18"),
      dot(circle(50, 46, 5)),
      foot(54),
    ],
    monk: [
      body("M27 79c2-16 5-24 10-30-9-11 1-32 13-40 12 8 22 29 13 40 5 6 8 14 10 30z"),
      dot("M50 24c6 5 9 11 7 17-2 6-12 6-14 0-2-6 1-12 7-17z"),
      line("M37 63h26M53 63v10"),
      foot(54),
    ],
    samurai: [
      body("M37 79l-2-24h30l-2 24z"),
      body("M28 48c0-27 44-27 44 0l14 19-20-3-3-9H37l-3 9-20 3z"),
      body("M50 42C32 38 22 26 24 7c6 14 14 21 26 24 12-3 20-10 26-24 2 19-8 31-26 35z"),
      line("M43 64h14M45 71h10"),
      foot(54),
    ],
    courtesan: [
      stem,
      body("M50 66L13 35c18-28 56-28 74 0z"),
      line("M44 55L27 32M48 52l-6-28M52 52l6-28M56 55l17-23"),
      body(circle(50, 64, 6)),
      foot(50),
    ],
    panthan: [...moved("translate(0 -1) rotate(28 50 42)", feather), ...pawnStem, body(circle(50, 38, 10.5))],
    warrior: [
      body("M50 12c8 6 17 8 26 8 2 28-4 48-26 61-22-13-28-33-26-61 9 0 18-2 26-8z"),
      line("M50 26v38M35 41h30"),
      foot(52),
    ],
    padwar: [...moved("translate(0 2)", fanned([-36, 36], "50 46", sword)), body(circle(50, 48, 8)), foot(56)],
    dwar: [
      ...fanned([-38, 38, 0], "50 42", feather),
      body("M30 79V54c0-25 40-25 40 0v25z"),
      line("M38 56h24M50 56v15"),
      foot(54),
    ],
    thoat: [
      ...moved("translate(100 0) scale(-1 1)", [
        body("M23 42L9 19l23 11z"),
        body("M58 22l16-5-3 15 13 1-8 12 11 6-11 7 7 10-12 4z"),
        ...horse,
      ]),
      foot(56),
    ],
    flier: [
      body("M42 79l5-32h6l5 32z"),
      ...fanned([0, 120, 240], "50 45", [body("M50 45C36 28 40 7 50 7s14 21 0 38z")]),
      body(circle(50, 45, 7)),
      foot(48),
    ],
    chief: [
      body("M30 72L17 24l20 16L50 8l13 32 20-16-13 48z"),
      dot([circle(50, 40, 3.5), circle(37, 57, 3.5), circle(50, 57, 3.5), circle(63, 57, 3.5)].join("")),
      band,
      foot(58),
    ],
    princess: [
      stem,
      body("M32 58L20 34c12 1 19 5 23 11h14c4-6 11-10 23-11L68 58z"),
      body("M50 8l14 21-14 23-14-23z"),
      dot("M50 21l5 8-5 9-5-9z"),
      collar(56, 34),
      foot(52),
    ],
  }),
);

/** What a piece that has no shape of its own carries its chart on. */
export const PLAQUE = [body("M24 8h52q9 0 9 9v53q0 9-9 9H24q-9 0-9-9V17q0-9 9-9z"), foot(56)];

export const STONE = [body(circle(50, 50, 41))];

/** What stands in the middle of a piece that is drawn as a disc with rays. */
export const HUBS = new Map([["commander", "M37 62l-4-22 10 7 7-13 7 13 10-7-4 22z"]]);
