// The quiz. Python has ruled on every choice, so this only keeps the answers and shows them.

const answers = new Map(); // by the step of each question: the choice, and the ruling on it

const isAsking = () => part("question") !== null && !answers.has(position);
const choiceRows = () => listedRows().slice(0, part("question")?.[1].length ?? 0);

// After a wrong answer it waits, so that the reason can be checked against the list.
function answerWithPointed() {
  if (!isAsking()) return;
  const choice = choiceRows().indexOf(pointed);
  if (choice < 0) return say("That is not waiting in the frontier. Choose one that is listed.");
  const [isRight, words] = film.values[part("question")[1][choice]];
  answers.set(position, { choice, isRight, words });
  if (isRight) play();
  show();
}

function say(words, tone = "") {
  $("ruling").replaceChildren(styled("span", tone, words));
}

function showQuiz() {
  const right = [...answers.values()].filter((it) => it.isRight).length;
  $("score").textContent = `${right} of ${answers.size} right`;
  showChoices();
  if (isAsking()) $("words").replaceChildren(styled("div", "asking", part("question")[0]));
  const latest = [...answers.keys()].reduce((a, b) => (b <= position && b > a ? b : a), -1);
  if (position === lastStep) {
    const left = film.questions - answers.size;
    const passed = left ? `, and ${left} not answered` : "";
    say(`Score: ${right} right of ${answers.size} answered${passed}`, "asking");
  } else if (latest >= 0) {
    const { isRight, words } = answers.get(latest);
    say(words, isAsking() ? "" : isRight ? "right" : "wrong");
  } else if (!isAsking()) {
    say("Play the run: it stops at each question.");
  } else {
    say("Click your answer in the list or the picture, or use ↑ ↓ and Enter.");
  }
}

function showChoices() {
  const [given, choices] = [answers.get(position), choiceRows()];
  listedRows().forEach((listed, at) => {
    const isChosen = at === given?.choice;
    const isTaken = given !== undefined && at === part("question")[2];
    listed.classList.toggle("choice", isAsking() && at < choices.length);
    listed.classList.toggle("right", isTaken || (isChosen && given.isRight));
    listed.classList.toggle("wrong", isChosen && !given.isRight);
  });
}
