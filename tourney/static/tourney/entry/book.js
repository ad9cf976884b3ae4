// What the page knows: the server's rows, with the lines still on their way laid over them.

import { echo } from "./echo.js";
import { Outbox } from "./outbox.js";
import { keyOf } from "./sheets.js";

const POLL_MS = 4_000;
const PLAIN = { drop_zero: false, making: false };

export class Book {
  #rows = new Map();
  #undo = [];
  #polling = false;
  #answers = 0;

  constructor(page, { changed, answered }) {
    Object.assign(this, { page, changed });
    this.#load(page);
    this.outbox = new Outbox({
      uid: page.uid,
      url: page.url,
      changed,
      answered: (line, answer) => {
        this.#answers += 1;
        answer.rows.forEach((row) => this.#rows.set(keyOf(row), row));
        answered(line, answer);
      },
    });
    this.outbox.lines.filter((line) => !this.#rows.has(keyOf(line))).forEach((line) => this.addBlank(line));
  }

  start() {
    this.outbox.send();
    setInterval(() => this.#poll(), POLL_MS);
  }

  get rows() {
    return [...this.#rows.keys()].map((key) => this.row(key));
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  row(key) {
    const row = this.#rows.get(key);
    const line = this.outbox.latest(row);
    if (!line) return { ...row, state: row.doubt ? "odd" : row.text ? "saved" : "empty" };
    const { ns, ew, south, west, text, error } = line;
    const { contract, columns } = this.echo(row, text, line);
    return { ...row, ns, ew, south, west, text, contract, columns, doubt: error ?? "", state: error ? "rejected" : "waiting", style: line };
  }

  /** The server writes its rows in the plain style, whatever the club's habits. */
  styleOf(row) {
    const { drop_zero, making } = row.style ?? PLAIN;
    return { drop_zero, making };
  }

  echo(row, text, style = this.page.style) {
    return echo(text, this.boards[row.board]?.vulnerable ?? "None", style, this.page.echo);
  }

  addBlank({ board, slot, round, table }) {
    const row = { board, slot, round, table, ns: "", ew: "", south: "", west: "", version: 0, text: "", contract: "", columns: ["", ""], doubt: "" };
    this.#rows.set(keyOf(row), row);
    return row;
  }

  /** `typed` has the seats' numbers and text, and may have a style, `force`, `why` and the version `seen`. */
  enter(key, typed) {
    const before = this.row(key);
    this.#undo.push(before.state === "rejected" ? this.#rows.get(key) : before);
    this.#send(key, typed);
  }

  /** Gives the row that was put back. */
  undo() {
    const old = this.#undo.pop();
    const now = this.row(keyOf(old));
    const pairs = Object.fromEntries(["ns", "ew", "south", "west"].map((seat) => [seat, old[seat] || now[seat] || ""]));
    this.#send(keyOf(old), { ...pairs, text: old.text, ...this.styleOf(old), force: true, why: "Undo" });
    return old;
  }

  #send(key, typed) {
    const { board, slot, round, table, version } = this.#rows.get(key);
    this.outbox.add({ board, slot, round, table, seen: version, ...this.page.style, ...typed });
  }

  #load({ revision, boards, rows }) {
    Object.assign(this, { revision, boards });
    rows.forEach((row) => this.#rows.set(keyOf(row), row));
  }

  async #poll() {
    if (this.outbox.waiting.length || this.#polling) return;
    const answers = this.#answers;
    this.#polling = true;
    try {
      const snapshot = await (await fetch(`${this.page.url}?revision=${this.revision}`)).json();
      // A save that overtook this request knows better.
      if (!snapshot.rows || answers !== this.#answers) return;
      this.#load(snapshot);
      this.changed();
    } catch {
      // Nothing is waiting to be saved, so a silent server can wait for the next poll.
    } finally {
      this.#polling = false;
    }
  }
}
