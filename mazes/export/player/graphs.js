// Paints a graph. Its cells are its vertices and then its edges; see _graph_places in changes.py.

function graphCell(place) {
  if (place.length === 2) return { box: place[0], name: place[1] };
  const [points, arrow, weight, spot] = place;
  return { points, arrow, weight, spot };
}

function paintGraph(pen, looks) {
  const [letters, column] = grid.graph;
  const type = letters * view.scale;
  const all = grid.cells.map((cell, at) => ({ ...cell, ...looks[at] }));
  const edges = all.filter((cell) => cell.points).sort((a, b) => a.line - b.line);
  const path = (points) => new Path2D(`M${points.join(" ")}`);
  const tile = ([left, top, right, bottom], more, paint) => {
    pen.fillStyle = colour(paint);
    pen.beginPath();
    pen.roundRect(left - more, top - more, right - left + 2 * more, bottom - top + 2 * more, 6 + more);
    pen.fill();
  };
  for (const { points, fill, line } of edges) {
    pen.strokeStyle = colour(fill);
    pen.lineWidth = line;
    pen.stroke(path(points));
  }
  for (const { arrow, weight, spot: [x, y], fill, token } of edges) {
    pen.fillStyle = colour(fill);
    if (arrow.length) pen.fill(path(arrow));
    if (!weight) continue;
    const half = (weight.length * column) / 2 + 1;
    tile([x - half, y - 8, x + half, y + 8], 0, film.paints.page);
    pen.fillStyle = colour(token);
    write(pen, weight, x, y, type, 400);
  }
  const vertices = all.filter((cell) => cell.box).sort((a, b) => a.line - b.line);
  for (const { box, name, fill, label, line } of vertices) {
    const [left, top, right, bottom] = box;
    tile(box, line, fill);
    pen.fillStyle = inkOn(fill);
    if (label === null) {
      write(pen, name, (left + right) / 2, (top + bottom) / 2, type, 400);
    } else {
      write(pen, name, left + 7, (top + bottom) / 2, type, 400, "left");
      write(pen, label, right - 7, (top + bottom) / 2, type, 600, "right");
    }
  }
}

// The middle and the size of a vertex, or the place of an edge's weight or else its middle.
function graphSpot({ box, points, weight, spot }) {
  if (box) return [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2, box[2] - box[0], box[3] - box[1]];
  if (weight) return [...spot, (weight.length + 1) * grid.graph[1], 20];
  const [a, b] = [points[(points.length - 1) >> 1], points[points.length >> 1]];
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 0, 0];
}

// The place of the nearest vertex or edge that is within reach, or null.
function nearestInGraph(point, wantsEdge, reach) {
  const gaps = grid.cells.map((cell) => {
    if (Boolean(cell.points) !== wantsEdge) return Infinity;
    return wantsEdge ? gapToEdge(point, cell) : gapToBox(point, cell.box);
  });
  const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  return least < reach ? gaps.indexOf(least) : null;
}

function gapToBox([x, y], [left, top, right, bottom]) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

// A weight is drawn over other edges, so it comes first.
function gapToEdge([x, y], { points, weight, spot }) {
  if (weight && Math.hypot(x - spot[0], y - spot[1]) < 8) return -1;
  const gaps = points.slice(1).map(([u, v], at) => {
    const [across, down] = [points[at][0] - u, points[at][1] - v];
    const along = ((x - u) * across + (y - v) * down) / (across ** 2 + down ** 2 || 1);
    const share = Math.max(0, Math.min(1, along));
    return Math.hypot(u + share * across - x, v + share * down - y);
  });
  return Math.min(...gaps);
}
