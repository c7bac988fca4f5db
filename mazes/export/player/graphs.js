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
