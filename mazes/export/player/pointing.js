// Matches a row of a frontier to its cell, vertex or edge: point at either, and both are marked.

let pointed = null; // the row that was pointed at, during this step

const listedRows = () => [...$("lists").querySelectorAll("[data-place]")];
const placeOf = (listed) => parseInt(listed?.dataset.place);
const rowOf = (place) => listedRows().find((it) => placeOf(it) === place);

function pointAt(listed) {
  pointed = listed;
  showSpot();
}

// With nothing pointed at, it marks the first row: not in a quiz, nor if there are two such rows.
function showSpot() {
  const firsts = $("lists").querySelectorAll("[data-place]:nth-child(2)");
  const first = playing === null && !film.questions && firsts.length === 1 ? firsts[0] : null;
  const listed = pointed ?? first;
  const cell = grid.cells[placeOf(listed)];
  $("lists").querySelector(".pointed")?.classList.remove("pointed");
  listed?.classList.add("pointed");
  $("spot").hidden = !cell;
  if (!cell) return;
  const [x, y, across, down] = spotOf(cell);
  const [canvas, boards] = [canvases()[0], $("boards")].map((it) => it.getBoundingClientRect());
  const pixels = (length) => (length * view.scale) / devicePixelRatio;
  const margin = view.margin / devicePixelRatio;
  Object.assign($("spot").style, {
    left: `${canvas.left - boards.left + margin + pixels(x)}px`,
    top: `${canvas.top - boards.top + margin + pixels(y)}px`,
    width: `${Math.max(textSize(), pixels(across) + 4)}px`,
    height: `${Math.max(textSize(), pixels(down) + 4)}px`,
  });
  $("spot").dataset.name = pointed ? listed.dataset.name : "";
}

// Its middle and its size.
function spotOf(cell) {
  return grid.graph ? graphSpot(cell) : [cell.x, cell.y, 1, 1];
}

// What was drawn under the mouse or a finger, or null.
function placeAt(event) {
  const canvas = canvases()[0];
  const [x, y] = [event.offsetX, event.offsetY].map((it) => it * devicePixelRatio);
  const point = [x, y].map((it) => (it - view.margin) / view.scale);
  if (grid.graph) {
    const wantsEdge = Boolean(grid.cells[placeOf(listedRows()[0])]?.points);
    return nearestInGraph(point, wantsEdge, view.rem / view.scale);
  }
  const pen = canvas.getContext("2d");
  const place = grid.cells.findIndex((cell) => cell && pen.isPointInPath(cell.outline, x, y));
  return place < 0 ? null : place;
}

// With ↑ and ↓. It goes round.
function pointAtNext(by) {
  const rows = part("question") ? choiceRows() : listedRows();
  const here = rows.indexOf(pointed);
  pointAt(rows.at(here < 0 ? Math.min(by, 0) : (here + by) % rows.length));
  pointed?.scrollIntoView({ block: "nearest" });
}

function addPointing() {
  $("lists").onmousemove = (event) => pointAt(event.target.closest("[data-place]"));
  $("lists").onclick = (event) => {
    pointAt(event.target.closest("[data-place]"));
    if (pointed) answerWithPointed();
  };
  if (canvases().length !== 1) return;
  canvases()[0].onclick = (event) => {
    pointAt(rowOf(placeAt(event)));
    pointed?.scrollIntoView({ block: "nearest" });
    answerWithPointed();
  };
}
