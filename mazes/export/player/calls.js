// Shows a script's calls, variables and output. For their slots, see calls.py.

const CALLS = 4; // that are named at once
const SHORT = 24; // characters, up to which variables share a line

let up = 0; // how far up the stack we look, during this step
const opened = new Set(["/self"]); // the paths of the containers and objects that are open

// Innermost first, up to so many.
function calls(most) {
  const found = [];
  for (let slot = part("stack")[1]; slot !== null && found.length < most; ) {
    const [name, file, line, variables, caller] = slots[slot];
    found.push({ name, place: [file, line], variables });
    slot = caller;
  }
  return found;
}

function climbTo(level) {
  if (!part("stack")) return;
  up = Math.max(0, Math.min(level, part("stack")[0] - 1));
  pause();
}

function showScript() {
  const [depth, , returned] = part("stack");
  const stack = calls(Math.max(0, up - 1) + CALLS);
  if (!depth) return showCode(part("lit"));
  showStack(stack, depth);
  const variables = film.values[stack[up].variables].map((number) => film.values[number]);
  const rows = variables.map(([name, isChanged, it]) => variable(name, it, "", isChanged && !up));
  if (returned !== null && !up) rows.push(labelled("div", "a call returned", returned, true));
  rows.sort((a, b) => b.matches(".short") - a.matches(".short"));
  $("variables").replaceChildren(...rows);
  showCode(up ? stack[up].place : part("lit"));
}

function showStack(stack, depth) {
  function link(level, ...words) {
    const button = styled("button", level === up ? "chosen" : "", ...words);
    button.onclick = () => climbTo(level);
    return button;
  }
  const first = Math.max(0, up - 1);
  const links = stack.slice(first).map(({ name, place }, at) => {
    return link(first + at, name, element("span", `:${place[1]}`));
  });
  if (first) links.unshift(link(0, element("span", `${first} more`)));
  const unlisted = depth - stack.length;
  if (unlisted > 0) links.push(link(stack.length, element("span", `${unlisted} more`)));
  const hadFocus = $("stack").contains(document.activeElement);
  const parts = links.flatMap((it, at) => [element("span", at ? "‹" : `depth ${depth} `), it]);
  $("stack").replaceChildren(...parts);
  if (hadFocus) $("stack").querySelector(".chosen").focus();
}

function labelled(tag, name, text, isChanged, size) {
  const parts = [name && styled("span", "name", name), " ", text];
  if (size) parts.push(" ", styled("span", "size", `len ${size}`));
  const made = styled(tag, isChanged ? "changed" : "", ...parts);
  made.classList.toggle("short", tag === "div" && name.length + text.length <= SHORT);
  return made;
}

// What is inside is made only once it is opened, as objects may hold each other.
function variable(name, reference, within, isChanged = false) {
  const isGlobal = reference < 0 && typeof slots[reference] === "number";
  if (isGlobal) reference = slots[reference];
  if (reference >= 0) return labelled("div", name, film.values[reference], isChanged);
  const [text, size, ...lists] = slots[reference];
  const [names, references] = lists.map((number) => film.values[number]);
  const path = `${within}/${name || reference}`;
  const details = element("details", labelled("summary", name, text, isChanged, size));
  function fill() {
    opened[details.open ? "add" : "delete"](path);
    if (!details.open || details.children.length > 1) return;
    details.append(...references.map((it, at) => variable(film.values[names[at]], it, path)));
  }
  details.classList.toggle("empty", !references.length);
  details.open = opened.has(path);
  details.ontoggle = fill;
  fill();
  return details;
}

function showOutput(pieces) {
  $("printed").textContent = film.printed.slice(0, pieces).join("");
  keepOutputAtEnd();
}

function keepOutputAtEnd() {
  $("printed").scrollTop = $("printed").scrollHeight;
}
