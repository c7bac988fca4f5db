// Plays a run that Python has turned into changes. It knows no algorithm and no rule of mazes.

const DARK = matchMedia("(prefers-color-scheme: dark)");
const $ = (id) => document.getElementById(id);
const textSize = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

let film; // see _data in page.py
const slots = []; // the state: the value that is in each slot
let steps; // for each, its changes to the slots
let position = 0;
let lastStep = 0;
let playing = null; // while it plays, the number of the frame that has been asked for
let chosenTheme = null; // by the reader

// ---- State

// Swapping a step's values with those in the slots does the step, and doing so again undoes it.
function swap(step) {
  for (const change of step) [slots[change.slot], change.value] = [change.value, slots[change.slot]];
}

// On the way forward, it ends early at a step where it `stops`.
function seek(target, stops = () => false) {
  target = Math.max(0, Math.min(lastStep, target));
  while (position < target && !stops()) swap(steps[++position]);
  while (position > target) swap(steps[position--]);
  pointed = null;
  up = 0;
  show();
  paintBoards();
}

function part(name) {
  return slots[film.parts.indexOf(name)] ?? null;
}

function look(board, at) {
  const first = film.parts.length + film.figures + (board * grid.cells.length + at) * film.look.length;
  const found = {};
  film.look.forEach((name, place) => (found[name] = slots[first + place] ?? null));
  return found;
}

function show() {
  showParts();
  if (film.questions) showQuiz();
  if (part("stack")) showScript();
  else showCode(part("lit"));
  showSpot();
  $("step").textContent = `step ${position} of ${lastStep}`;
  $("slider").value = position;
  $("play").textContent = playing === null ? "Play" : "Pause";
  $("play").disabled = $("next").disabled = isAsking();
}

// ---- Controls

function play() {
  if (position === lastStep) {
    answers.clear();
    seek(0);
  }
  let before = performance.now();
  let owed = 1; // steps that are due
  function frame(now) {
    owed += (Math.max(0, Math.min(now - before, 250)) / 1000) * $("speed").value;
    before = now;
    if (owed >= 1) seek(position + Math.floor(owed), isAsking);
    owed %= 1;
    playing = requestAnimationFrame(frame);
    if (position === lastStep || isAsking()) pause();
  }
  cancelAnimationFrame(playing);
  playing = requestAnimationFrame(frame);
  $("play").textContent = "Pause";
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  show();
  clearTimeout(remembering);
  remembering = setTimeout(remember, 300); // browsers limit how often the address may change
}

// The address keeps the step and any theme that was chosen. A page in a notebook has no address.
let remembering;
function remember() {
  const address = `#step=${position}${chosenTheme ? `&theme=${chosenTheme}` : ""}`;
  if (window === top) history.replaceState(null, "", address);
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (Object.hasOwn(film.themes, asked.get("theme"))) chosenTheme = asked.get("theme");
  showTheme();
  seek(parseInt(asked.get("step")) || 0);
}

function showTheme() {
  setTheme(chosenTheme ?? film.theme ?? (DARK.matches ? "dark" : "light"));
}

function go(target, stops) {
  seek(target, stops);
  pause();
}

const ACTIONS = {
  first: () => go(0),
  back: () => go(position - 1),
  play: () => (playing === null ? play() : pause()),
  next: () => go(position + 1, isAsking),
  last: () => go(lastStep),
  mistake() {
    const mark = film.marks.find(([step]) => step > position) ?? film.marks[0];
    if (mark) go(mark[0]);
  },
  theme() {
    const names = Object.keys(film.themes);
    chosenTheme = names[(names.indexOf(theme) + 1) % names.length];
    showTheme();
    remember();
  },
};

const KEYS = {
  Home: ACTIONS.first,
  ArrowLeft: ACTIONS.back,
  " ": ACTIONS.play,
  ArrowRight: ACTIONS.next,
  End: ACTIONS.last,
  "!": ACTIONS.mistake,
  u: () => climbTo(up + 1),
  d: () => climbTo(up - 1),
  ArrowUp: () => pointAtNext(-1),
  ArrowDown: () => pointAtNext(1),
  Enter() {
    if (isAsking() && pointed) answerWithPointed();
    else if (film.questions && position < lastStep) play();
  },
};

// Whether the browser has a use for this key where the focus is, such as to scroll a panel.
function isTaken({ key, target }) {
  if (key === " " || key === "Enter") return target.matches("button, summary, select");
  const panel = target.closest(".scrolls");
  const isVertical = ["ArrowUp", "ArrowDown", "Home", "End"].includes(key);
  if (target.matches("select")) return isVertical;
  if (!panel || !key.match(/^Arrow|Home|End/)) return false;
  if (panel.id === "panels" && isAsking() && key.match(/Up|Down/)) return false; // they choose
  if (isVertical) return panel.scrollHeight > panel.clientHeight;
  return panel.scrollWidth > panel.clientWidth;
}

function addControls() {
  for (const id in ACTIONS) $(id).onclick = ACTIONS[id];
  document.onclick = (event) => {
    // After a click, Space should still play.
    const focused = document.activeElement;
    if (event.detail && focused.matches("button, summary")) focused.blur();
  };
  document.onkeydown = (event) => {
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
    if (!Object.hasOwn(KEYS, event.key) || hasModifier || isTaken(event)) return;
    event.preventDefault();
    KEYS[event.key]();
  };
  $("slider").max = lastStep;
  $("slider").oninput = () => go(Number($("slider").value));
  $("speed").append(...film.speeds.map((speed) => new Option(`${speed} a second`, speed)));
  $("speed").value = film.speed;
  window.onhashchange = () => {
    followAddress();
    pause();
  };
  DARK.onchange = showTheme;
}

function addMarks() {
  for (const [step, paint] of film.marks) {
    const mark = Object.assign(element("button", "!"), { title: `Step ${step}`, tabIndex: -1 });
    mark.style.setProperty("--share", step / Math.max(1, lastStep));
    mark.style.color = $("mistake").style.color = `var(--p${paint})`;
    mark.onclick = () => go(step);
    $("track").append(mark);
  }
  $("mistake").hidden = !film.marks.length;
}

// ---- Opening

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  writer.write(bytes);
  writer.close();
  const reader = stream.readable.getReader();
  const decoder = new TextDecoder();
  let json = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    json += decoder.decode(part.value, { stream: true });
  }
  return JSON.parse(json);
}

function readSteps() {
  let next = 0;
  let highest = 0;
  function change(slot) {
    const number = film.numbers[next++];
    if (number < 0) highest -= number;
    return { slot, value: film.values[number < 0 ? highest : number] };
  }
  return film.steps.map((step) => step.map(change));
}

function addBoards() {
  const titles = part("titles");
  for (const _ of titles) {
    const caption = titles.length > 1 ? [element("figcaption")] : [];
    $("frames").append(element("figure", ...caption, element("canvas")));
  }
  $("stage").hidden = !titles.length;
}

async function start() {
  film = await unpack($("data").textContent);
  steps = readSteps();
  lastStep = steps.length - 1;
  swap(steps[0]);
  $("file").hidden = $("code").hidden = !film.files.length;
  $("output").hidden = !film.printed.length;
  $("stack").hidden = !part("stack");
  $("quiz").hidden = !film.questions;
  document.body.classList.toggle("plain", !film.files.length);
  document.body.classList.toggle("quiz", film.questions > 0);
  document.querySelector("footer").hidden = !lastStep && !part("words").length;
  addControls();
  addMarks();
  addBoards();
  addPointing();
  followAddress();
  const onResize = (id, act) => new ResizeObserver(act).observe($(id));
  onResize("boards", layOut);
  onResize("boards", showSpot);
  onResize("workings", keepLitInView);
  onResize("printed", keepOutputAtEnd);
}

start().catch((error) => {
  $("words").textContent = `This browser can't play the run (${error}). Try a newer one.`;
});
