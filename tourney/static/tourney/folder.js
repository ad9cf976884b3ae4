// Sends a folder's files one at a time, and lists what became of each.
const form = document.querySelector("#folder");
const report = document.querySelector("#report");
const tally = document.querySelector("#tally");
const CLUTTER = /(^|\/)(\.|~\$|__macosx|(thumbs\.db|desktop\.ini)$)/i;
const NO_ANSWER = "Tourney did not answer. Check that it is running and that you are signed in, then import again.";

const pathOf = (file) => file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text, ...properties });
}

async function send(file) {
  if (file.size > form.dataset.mostBytes) return [{ fate: "refused", why: "The file is too large to hold results." }];
  const body = new FormData(form);
  body.set("file", file, file.name);
  try {
    const { outcomes, error } = await (await fetch(form.action, { method: "POST", body })).json();
    return outcomes ?? [{ fate: "refused", why: error }];
  } catch {
    return [{ fate: "refused", why: NO_ANSWER }];
  }
}

function list(file, { fate, why, notes = [], address, undated }) {
  const item = element("li", "", { className: fate });
  const reason = address ? element("a", why, { href: address, target: "_blank" }) : element("span", why);
  item.append(element("b", `${pathOf(file)}: ${fate}`), reason, ...notes.map((note) => element("small", note)));
  if (undated) item.append(element("a", "Give the date", { href: `#${form.elements.undated.id}` }));
  // What needs the director's attention stays at the top.
  const fates = report.querySelector("ul");
  fates.insertBefore(item, fate === "refused" ? fates.querySelector("li:not(.refused)") : null);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const files = [...form.querySelectorAll("[type=file]")]
    .flatMap((input) => [...input.files])
    .filter((file) => !CLUTTER.test(pathOf(file)))
    .sort((one, other) => pathOf(one).localeCompare(pathOf(other)));
  const [button, progress] = [form.querySelector("button"), report.querySelector("progress")];
  const counts = { imported: 0, skipped: 0, refused: 0 };
  const [others, leftAlone] = [[], document.querySelector("#others")];
  let rosters = 0;
  leftAlone.hidden = true;
  report.querySelector("ul").replaceChildren();
  report.hidden = false;
  report.scrollIntoView();
  Object.assign(progress, { hidden: false, max: files.length || 1, value: 0 });
  button.disabled = true;
  for (const [at, file] of files.entries()) {
    tally.textContent = `File ${at + 1} of ${files.length}. Keep this page open.`;
    for (const outcome of await send(file)) {
      if (outcome.fate === "other") {
        others.push(pathOf(file));
        continue;
      }
      if (outcome.roster) rosters += 1;
      else counts[outcome.fate] += 1;
      list(file, outcome);
    }
    progress.value = at + 1;
  }
  const parts = Object.entries(counts).filter(([, count]) => count)
    .map(([fate, count]) => `${fate === "refused" ? count : counted(count, "event")} ${fate}`);
  if (rosters) parts.push(`${counted(rosters, "roster")} read`);
  const done = `Done. ${counted(files.length, "file")}: ${parts.join(", ") || "no results"}`;
  tally.textContent = files.length ? done : "Choose a folder that has files in it.";
  leftAlone.textContent = `Not results, so left alone: ${others.join(", ")}.`;
  leftAlone.hidden = !others.length;
  document.querySelector("#afterwards").hidden = !counts.imported;
  progress.hidden = true;
  button.disabled = false;
});
