// Paints the boards from the looks of their cells. The state is in player.js.
"use strict";

let theme;
let grid = { cells: [] }; // its extent and rulers, and each cell's centre, outline and sides
let view = {}; // in pixels: the size of a cell, of the margin round the maze, and of the text

const colour = (paint) => film.themes[theme][paint][0];
const inkOn = (paint) => film.themes[theme][paint][1];

const canvases = () => document.querySelectorAll("canvas");

function setGrid([extent, rulers, places, graph]) {
  const cells = film.values[places].map((cell) => {
    if (!cell) return null;
    if (graph) return graphCell(cell);
    const [outline, ...sides] = cell.slice(2).map((path) => new Path2D(path));
    return { x: cell[0], y: cell[1], outline, sides };
  });
  const boards = canvases().length;
  grid = { extent, rulers: boards === 1 && rulers, cells, graph };
  $("boards").style.setProperty("--shape", extent[0] / extent[1]);
  layOut();
}

// Choose the number of columns in which the boards come out largest, and size them.
function layOut() {
  const boards = canvases().length;
  if (!boards) return;
  const rem = textSize();
  const [across, down] = grid.extent;
  const margin = grid.rulers ? 1.7 * rem : 0.3 * rem;
  const caption = boards > 1 ? 2 * rem : 0;
  let best = { scale: 0, columns: 1 };
  for (let columns = 1; columns <= boards; columns++) {
    const rows = Math.ceil(boards / columns);
    const width = ($("boards").clientWidth + rem) / columns - rem - margin - 0.3 * rem;
    const height = $("boards").clientHeight / rows - caption - margin - 0.3 * rem;
    const scale = Math.min(width / across, height / down, grid.graph ? rem / 9 : 6 * rem);
    if (scale > best.scale) best = { scale, columns };
  }
  let scale = Math.max(0.05, best.scale) * devicePixelRatio;
  if (scale > 12) scale = Math.floor(scale); // so that a square's edges are sharp
  view = { scale, margin: Math.round(margin * devicePixelRatio), rem: rem * devicePixelRatio };
  $("frames").style.gridTemplateColumns = `repeat(${best.columns}, auto)`;
  for (const canvas of canvases()) {
    canvas.width = Math.ceil(across * scale + view.margin + 0.3 * view.rem);
    canvas.height = Math.ceil(down * scale + view.margin + 0.3 * view.rem);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  }
  paintBoards();
}

function paintBoards() {
  canvases().forEach((canvas, board) => {
    const pen = canvas.getContext("2d");
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.setTransform(view.scale, 0, 0, view.scale, view.margin, view.margin);
    pen.lineCap = pen.lineJoin = "round";
    const looks = grid.cells.map((cell, at) => cell && look(board, at));
    if (grid.graph) return paintGraph(pen, looks);
    paintGround(pen, looks);
    paintWalls(pen, looks);
    paintLines(pen, looks);
    paintMarks(pen, looks);
    if (grid.rulers) paintRulers(pen);
  });
}

function each(looks, act) {
  looks.forEach((look, at) => look && look.fill !== null && act(look, grid.cells[at], at));
}

// Cells of one paint are filled as one shape, so that no seam shows between them.
function paintGround(pen, looks) {
  const shapes = new Map();
  each(looks, ({ fill }, cell) => {
    if (!shapes.has(fill)) shapes.set(fill, new Path2D());
    shapes.get(fill).addPath(cell.outline);
  });
  for (const [paint, shape] of shapes) {
    pen.fillStyle = colour(paint);
    pen.fill(shape);
  }
}

function paintWalls(pen, looks) {
  const standing = new Path2D();
  each(looks, ({ walls }, cell) => {
    cell.sides.forEach((side, number) => (walls >> number) & 1 && standing.addPath(side));
  });
  const even = 2 * Math.round(Math.min(view.scale * 0.05, view.rem / 6));
  pen.lineWidth = (even || Math.min(1, view.scale / 4)) / view.scale;
  pen.strokeStyle = colour(film.paints.wall);
  pen.stroke(standing);
}

function paintLines(pen, looks) {
  pen.lineWidth = Math.max(0.42, Math.min(1, 2 / view.scale));
  each(looks, ({ line, parent }, { x, y }, at) => {
    if (line === null) return;
    pen.strokeStyle = colour(line);
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(grid.cells[at + parent].x, grid.cells[at + parent].y);
    pen.stroke();
  });
}

// A cell has a token, or else its label, or else an arrow to its parent, as far as there is room.
function paintMarks(pen, looks) {
  const roomy = view.scale >= 1.25 * view.rem;
  each(looks, ({ fill, parent, line, label, token, letter }, cell, at) => {
    const words = letter ?? (roomy ? label : null);
    const under = token ?? (words === null ? null : line);
    if (under !== null) {
      pen.fillStyle = colour(under);
      pen.beginPath();
      pen.arc(cell.x, cell.y, Math.max(0.38, (0.25 * view.rem) / view.scale), 0, 2 * Math.PI);
      pen.fill();
    }
    pen.fillStyle = pen.strokeStyle = inkOn(under ?? fill);
    if (words !== null) {
      const size = Math.min(letter ? 0.55 : 0.44, 1.25 / words.length) * view.scale;
      write(pen, words, cell.x, cell.y, size, letter ? 700 : 400);
    } else if (roomy && parent && under === null && line === null) {
      arrow(pen, cell, grid.cells[at + parent]);
    }
  });
}

function arrow(pen, from, to) {
  pen.save();
  pen.translate(from.x, from.y);
  pen.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  pen.globalAlpha = 0.55;
  pen.lineWidth = 0.055;
  pen.stroke(new Path2D("M-.17 0H.17M.04-.13L.17 0L.04 .13"));
  pen.restore();
}

function paintRulers(pen) {
  const size = 0.72 * view.rem;
  const every = [1, 2, 5, 10, 20, 50, 100].find((n) => n * view.scale >= 2 * size) ?? 1000;
  const aside = -view.margin / 1.9 / view.scale;
  pen.fillStyle = colour(film.paints.faint);
  for (let x = 0; x < grid.extent[0]; x += every) {
    write(pen, grid.rulers[0] + x, x + 0.5, aside, size, 400);
  }
  for (let y = 0; y < grid.extent[1]; y += every) {
    write(pen, grid.rulers[1] + y, aside, y + 0.5, size, 400);
  }
}

// The place is in cells, and the size in pixels.
function write(pen, words, x, y, size, weight, align = "center") {
  pen.save();
  pen.resetTransform();
  pen.font = `${weight} ${size}px system-ui, sans-serif`;
  pen.textAlign = align;
  pen.fillText(words, view.margin + x * view.scale, view.margin + y * view.scale + 0.36 * size);
  pen.restore();
}

function setTheme(name) {
  theme = name;
  const style = document.documentElement.style;
  style.colorScheme = name === "light" ? "light" : "dark";
  for (const paint in film.themes[name]) style.setProperty(`--p${paint}`, colour(paint));
  for (const part in film.paints) style.setProperty(`--${part}`, colour(film.paints[part]));
  paintBoards();
}
