// The screens that take the whole page for a while. Each resolves when the round should be shown again.

import { button, element, show, suited } from "./elements.js";
import { request } from "./outbox.js";
import { askBothPlays, askPlay, northSouthScore, playText, playWords } from "./pad.js";

const scores = JSON.parse(document.getElementById("scores").textContent);

export const who = (one) => `${one.seat}: ${one.title}`;

/** Resolves to the index of the button that was pressed. The first is the usual one, and `back` changes nothing. */
function choose(place, heading, content, labels, back = 0) {
  return new Promise((resolve) => {
    const look = (at) => `wide${at ? "" : " primary"}${at === back ? " back" : ""}`;
    show(place, heading, content, labels.map((label, at) => button(label, () => resolve(at), look(at))));
    scrollTo(0, 0);
  });
}

/** `draft` is a play that was still to be agreed when the page was reloaded. */
export async function enterBoard(place, table, sitting, number, draft) {
  const board = table.board(sitting, number);
  const title = `Board ${number}`;
  if (board.done && !draft) {
    const warning = element("p", {}, "If it was wrong, enter it again. The director may be asked to agree.");
    if (!(await choose(place, `${title} is in already`, warning, ["Leave it", "Enter it again"]))) return;
  }
  const ask = table.plan.doubleTrouble ? askBothPlays : askPlay;
  for (let play = draft ?? (await ask(place, { title })); play; play = await ask(place, { title })) {
    table.remember("draft", { slot: sitting.slot, number, play });
    const score = northSouthScore(play, board.vulnerable, scores);
    const words = [...playWords(play), score ? `${score > 0 ? "North-South" : "East-West"} ${Math.abs(score)}` : "No score"];
    const numbers = sitting.occupants.map((one) => `${one.seat.replace(/[a-z]/g, "")} ${one.title.toLowerCase()}`);
    const summary = [
      element("p", {}, element("b", {}, title), `, ${sitting.title.toLowerCase()}. ${numbers.join(", ")}.`),
      element("div", { className: play.other ? "agreed both" : "agreed" }, words.map((text) => element("p", {}, suited(text)))),
    ];
    const wrong = await choose(place, "Show the other side", summary, ["Yes, we agree", "No, change it"], 1);
    if (!wrong) {
      const fields = { slot: sitting.slot, board: number, seats: JSON.stringify(sitting.seats), seen: board.version, text: playText(play) };
      table.send("result/", fields, `board ${number}: ${words.join(", ")}`);
    }
    table.remember("draft", null);
    if (!wrong) return;
  }
}

export function giveNames(place, table, sitting) {
  const groups = table.unnamed(sitting).map((one) => {
    const labels = one.wanted > 1 ? one.seat.split("-") : [one.seat];
    const box = { type: "text", maxLength: 100, autocomplete: "off", autocapitalize: "words", pattern: "[^0-9#]*", title: "A name, with no number" };
    return { one, labels, inputs: labels.map(() => element("input", box)) };
  });
  return new Promise((resolve) => {
    function save(event) {
      event.preventDefault();
      for (const { one, inputs } of groups) {
        const names = inputs.map((input) => input.value.trim()).filter(Boolean);
        if (!names.length) continue;
        table.send("names/", { number: one.number, first: names[0], second: names[1] ?? "" }, `names: ${names.join(" & ")}`);
        table.remember(`named:${sitting.slot}:${one.number}`, names.length === inputs.length);
      }
      resolve();
    }
    const fields = groups.map(({ one, labels, inputs }) =>
      element("fieldset", {}, element("legend", {}, [who(one), ...one.names].join(", ")), inputs.map((input, at) => element("label", {}, labels[at], input))));
    const form = element("form", { onsubmit: save }, fields, element("button", { className: "wide primary" }, "Save the names"));
    show(place, "Who is playing?", element("p", {}, "Type first and last names."), form, button("Not now", resolve, "wide back"));
  });
}

export async function otherResults(place, table, sitting) {
  const answer = await request(table.token, `others/?slot=${sitting.slot}`).catch(() => ({}));
  const boards = Object.entries(answer.boards ?? {}).map(([number, lines]) => [
    element("h3", {}, `Board ${number}`),
    element("ul", { className: "seats" }, lines.map(([players, result]) => element("li", {}, `${players}: `, element("b", {}, suited(result))))),
  ]);
  const none = element("p", {}, "They cannot be shown just now.");
  await choose(place, "Results so far", boards.length ? boards : none, ["Back"]);
}
