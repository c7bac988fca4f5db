// Shows the parts of the page that are text. It is only ever put in as text, never as markup.

let shown = {}; // the value that each part last showed

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function styled(tag, className, ...children) {
  return Object.assign(element(tag, ...children), { className });
}

function spans(parts) {
  return parts.map(([words, fore, back, bold]) => {
    const span = element("span", words);
    if (fore >= 0) span.style.color = `var(--p${fore})`;
    if (back >= 0) span.style.background = `var(--p${back})`;
    if (bold) span.style.fontWeight = 600;
    return span;
  });
}

const row = (parts) => element("div", ...spans(parts));

// A row of a frontier has a name, and the place of its cell if that is known.
function panelRow(number) {
  const [parts, place, name] = film.values[number];
  const made = row(parts);
  if (name) Object.assign(made.dataset, { place, name });
  return made;
}

const SHOW = {
  grid: setGrid,
  words(rows) {
    let slot = film.parts.length;
    const fillIn = ([words, ...style]) => [words.replaceAll("\0", () => slots[slot++]), ...style];
    $("words").replaceChildren(...rows.map((parts) => row(parts.map(fillIn))));
  },
  counts: (words) => $("counts").replaceChildren(words),
  panels(panels) {
    $("lists").replaceChildren(...panels.map((rows) => element("div", ...rows.map(panelRow))));
  },
  scores(rows) {
    const cells = (number, at) => film.values[number].map((it) => element(at ? "td" : "th", it));
    $("scores").replaceChildren(...rows.map((number, at) => element("tr", ...cells(number, at))));
  },
  legend(entries) {
    const keys = entries.map(([paint, word]) => {
      const swatch = element("i");
      swatch.style.background = `var(--p${paint})`;
      return element("span", swatch, word);
    });
    $("legend").replaceChildren(...keys);
  },
  title: (words) => document.querySelector("h1").replaceChildren(words),
  titles(rows) {
    const captions = document.querySelectorAll("figcaption");
    captions.forEach((caption, board) => caption.replaceChildren(row(film.values[rows[board]])));
  },
  output: (pieces) => showOutput(pieces),
};

function showParts() {
  shown.words = null; // their figures may have changed
  for (const name in SHOW) {
    const value = part(name);
    if (value !== null && value !== shown[name]) SHOW[name](value);
    shown[name] = value;
  }
}

// A long line is wrapped. Its indent is a margin, so that what is wrapped hangs under it.
function codeLine(parts, number) {
  const [[first, ...style] = [""], ...rest] = parts;
  const indent = first.length - first.trimStart().length;
  const words = spans([[first.slice(indent), ...style], ...rest]);
  const line = element("div", styled("span", "indent", first.slice(0, indent)), ...words);
  line.style.setProperty("--indent", indent);
  line.dataset.number = number;
  return line;
}

function showCode([file, number]) {
  if (!film.files[file]) return;
  if (shown.file !== file) {
    const [name, numbers, rows] = film.files[(shown.file = file)];
    $("file").replaceChildren(name);
    $("code").replaceChildren(...rows.map((it, at) => codeLine(film.values[it], numbers[at])));
  }
  $("code").querySelector(".lit")?.classList.remove("lit");
  $("code").querySelector(`[data-number="${number}"]`)?.classList.add("lit");
  keepLitInView();
}

// The code stays still while the lit line is clear of its edges.
function keepLitInView() {
  const code = $("code");
  const lit = code.querySelector(".lit");
  if (!lit) return;
  code.style.setProperty("--lit", `${lit.offsetHeight}px`);
  const spare = code.clientHeight - lit.offsetHeight;
  const margin = Math.min(textSize(), spare / 2);
  const top = lit.offsetTop - code.scrollTop;
  if (top < margin || top > spare - margin) code.scrollTop = lit.offsetTop - Math.max(0, spare) / 2;
}
