// Tells the director, on whichever of the session's pages is open, that a table is waiting.

import { every, fetchSoon } from "./polling.js";

const POLL_SECONDS = 5;
const notice = document.getElementById("waiting");
const list = document.getElementById("calls");

async function look() {
  const { stamp, waiting } = await (await fetchSoon(notice.dataset.url)).json();
  if (list) {
    if (stamp !== list.dataset.stamp) location.reload();
    return;
  }
  const link = notice.querySelector("a");
  const text = waiting.length > 1 ? `${waiting[0]}, and ${waiting.length - 1} more` : (waiting[0] ?? "");
  if (link.textContent !== text) link.textContent = text;
  link.hidden = !text;
}

every(POLL_SECONDS, look, { atOnce: true });
