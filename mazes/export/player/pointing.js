// Matches a row of a frontier to its cell, vertex or edge: point at either, and both are marked.

let pointed = null; // the place that was pointed at, during this step

const listedRows = () => [...$("lists").querySelectorAll("[data-place]")];
const rowOf = (place) => listedRows().find((it) => Number(it.dataset.place) === place);

function pointAt(place) {
  pointed = place;
  showSpot();
}

// With nothing pointed at, it marks the first row, unless that would seem a hint in a quiz.
function showSpot() {
  const first = playing === null && !film.questions ? listedRows()[0] : null;
  const listed = rowOf(pointed) ?? first;
  $("lists").querySelector(".pointed")?.classList.remove("pointed");
  $("spot").hidden = !listed;
  if (!listed) return;
  listed.classList.add("pointed");
  const [x, y, across, down] = spotOf(grid.cells[listed.dataset.place]);
  const [canvas, boards] = [canvases()[0], $("boards")].map((it) => it.getBoundingClientRect());
  const pixels = (length) => (length * view.scale) / devicePixelRatio;
  const margin = view.margin / devicePixelRatio;
  Object.assign($("spot").style, {
    left: `${canvas.left - boards.left + margin + pixels(x)}px`,
    top: `${canvas.top - boards.top + margin + pixels(y)}px`,
    width: `${Math.max(textSize(), pixels(across) + 4)}px`,
    height: `${Math.max(textSize(), pixels(down) + 4)}px`,
  });
  $("spot").dataset.name = listed === rowOf(pointed) ? listed.dataset.name : "";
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
    const wantsEdge = Boolean(grid.cells[listedRows()[0]?.dataset.place]?.points);
    return nearestInGraph(point, wantsEdge, view.rem / view.scale);
  }
  const pen = canvas.getContext("2d");
  const place = grid.cells.findIndex((cell) => cell && pen.isPointInPath(cell.outline, x, y));
  return place < 0 ? null : place;
}

// With ↑ and ↓. It goes round.
function pointAtNext(by) {
  const rows = part("question") ? choiceRows() : listedRows();
  const places = [...new Set(rows.map((it) => Number(it.dataset.place)))];
  if (!places.length) return;
  const here = places.indexOf(pointed);
  pointAt(places.at(here < 0 ? Math.min(by, 0) : (here + by) % places.length));
  rowOf(pointed).scrollIntoView({ block: "nearest" });
}

function addPointing() {
  const placeIn = (event) => Number(event.target.closest("[data-place]")?.dataset.place ?? NaN);
  $("lists").onmousemove = (event) => pointAt(placeIn(event));
  $("lists").onclick = (event) => {
    pointAt(placeIn(event));
    answer(choiceRows().indexOf(event.target.closest("[data-place]")));
  };
  if (canvases().length !== 1) return;
  canvases()[0].onclick = (event) => {
    pointAt(placeAt(event));
    rowOf(pointed)?.scrollIntoView({ block: "nearest" });
    answerWithPointed();
  };
}
