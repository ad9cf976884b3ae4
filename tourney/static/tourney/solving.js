// How far the double-dummy solver has got.
import { every, fetchSoon } from "./polling.js";

const panel = document.getElementById("solving");

async function ask() {
  const bar = panel.querySelector("progress");
  if (bar.hidden) return;
  const { deals, solved, stopped } = await (await fetchSoon(panel.dataset.address)).json();
  let said = `Working out the makeable contracts: ${solved} of ${deals} done. You can leave this page.`;
  if (stopped) said = `The makeable contracts stopped at ${solved} of ${deals}. Reload this page to try again.`;
  if (solved === deals) said = "Makeable contracts and par are ready.";
  panel.querySelector("p").textContent = said;
  Object.assign(bar, { value: solved, hidden: solved === deals });
}

if (panel) every(1.5, ask);
