// Lines that the server has not yet accepted, kept in the browser so that they outlive the page.
// Each has a key of its own, so two windows cannot overwrite each other's.

const PREFIX = "tourney-line:";

export function storedLines(uid = "") {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + uid));
  return keys.map((key) => JSON.parse(localStorage.getItem(key))).sort((one, other) => one.order - other.order);
}

export function keep(line) {
  localStorage.setItem(`${PREFIX}${line.uid}:${line.request_id}`, JSON.stringify(line));
}

export function forget(line) {
  localStorage.removeItem(`${PREFIX}${line.uid}:${line.request_id}`);
}
