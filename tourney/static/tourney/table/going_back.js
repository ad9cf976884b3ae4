// A phone's own Back button or swipe goes back one question, instead of leaving the page and what has been tapped.

const { hash } = location;
let asking;

/** Until `work` is done, going back presses whichever button in `place` has the class "back". */
export async function catchingBack(place, work) {
  asking = place;
  hold();
  try {
    return await work();
  } finally {
    asking = null;
  }
}

function hold() {
  if (!history.state?.held) history.pushState({ held: true }, "");
}

addEventListener("popstate", ({ state }) => {
  if (state?.held || location.hash !== hash) return;
  if (!asking) return history.back();
  hold();
  asking.querySelector(".back")?.click();
});
