"""PBN's grammar. A file is a run of records (the standard's "games"), each of tags that data lines may follow."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tourney.formats import limits
from tourney.formats.errors import Faults
from tourney.formats.text import quoted, tidy

MAX_TEXT_LINES = 2_000_000
LONGEST_LINE = 20_000

_STRING = r'"((?:[^"\\]|\\.)*+)"'
# Some programs do not escape a quote inside a tag's value.
_TAG = re.compile(rf'\[\s*+(\w++)\s*+(?:{_STRING}|"(.*?)")\s*+\]')
_DATA = re.compile(rf'(?:{_STRING}|[^"{{;\[])++')
_CELL = re.compile(rf"{_STRING}|(\S+)")
_ONCE = ("event", "board", "deal")  # a second one starts a record, even with no empty line before it


@dataclass(slots=True)
class Tag:
    line: int
    value: str
    data: list[tuple[int, str]] = field(default_factory=list)  # by line number
    notes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    cells: Mapping[str, str]  # by column name in lower case; empty for - and ?

    def get(self, *columns: str) -> str:
        """The first of these that is filled."""
        for column in columns:
            if cell := self.cells.get(column):
                return cell
        return ""


@dataclass(slots=True)
class Record:
    line: int
    tags: dict[str, Tag] = field(default_factory=dict)  # by name in lower case

    @property
    def place(self) -> str:
        return f"line {self.line}"

    def get(self, name: str) -> str:
        """Empty where it is absent or unknown."""
        value = self.tags[name].value if name in self.tags else ""
        return "" if value == "?" else value

    def rows(self, name: str, faults: Faults) -> list[Row]:
        return list(_rows(self.tags[name], faults)) if name in self.tags else []


def records_in(text: str, faults: Faults) -> list[Record]:
    # Only these end a line: `splitlines` would also break at characters that occur in names.
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    if text.count("\n") > MAX_TEXT_LINES:
        raise faults.refusal(f"The file has more than {MAX_TEXT_LINES:,} lines.")
    records: list[Record] = []
    for block in _blocks(_pieces(text, faults), faults):
        if records and records[-1].tags.keys().isdisjoint(block.tags):  # a stray empty line
            records[-1].tags.update(block.tags)
        else:
            records.append(block)
    _inherit(records)
    return records


def _pieces(text: str, faults: Faults) -> Iterator[tuple[int, str, str]]:
    """Without commentary: a tag's name and value, no name and some data, or neither for an empty line."""
    comment = 0  # the line on which it was opened
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise faults.refusal(f"The line is longer than {LONGEST_LINE:,} characters.", f"line {number}")
        if not comment and line.startswith("%"):
            continue
        if not comment and not line.strip():
            yield number, "", ""
            continue
        at = 0
        while at < len(line) and (comment or line[at] != ";"):
            if comment or line[at] == "{":
                end = line.find("}", at)
                comment, at = (comment or number, len(line)) if end < 0 else (0, end + 1)
            elif tag := _TAG.match(line, at):
                yield number, tag[1].lower(), _unescaped(tag[2] or tag[3] or "")
                at = tag.end()
            elif data := _DATA.match(line, at):
                if data[0].strip():
                    yield number, "", data[0]
                at = data.end()
            else:
                cause = f"{quoted(tidy(line[at:]))} is not closed. The file may have been cut short."
                raise faults.refusal(cause, f"line {number}")
    if comment:
        raise faults.refusal("A comment opens with { and is never closed.", f"line {comment}")


def _blocks(pieces: Iterable[tuple[int, str, str]], faults: Faults) -> Iterator[Record]:
    record, tag = Record(0), Tag(0, "")
    ended = True
    for count, (number, name, value) in enumerate(pieces):
        if count > MAX_TEXT_LINES:
            raise faults.refusal(f"The file has more than {MAX_TEXT_LINES:,} tags and rows.")
        if name == "note":
            index, _, note = value.partition(":")
            tag.notes[index.strip()] = note.strip()
        elif name:
            if ended or (name in _ONCE and name in record.tags):
                if record.tags:
                    yield record
                record, ended = Record(number), False
            tag = Tag(number, value)
            first = record.tags.setdefault(name, tag)
            if first is not tag and name.endswith("scoretable"):
                if first.value != value:
                    raise faults.refusal("This is the board’s second table, with other columns.", f"line {number}")
                tag = first
        elif value:
            tag.data.append((number, value))
        else:
            ended = True
    if record.tags:
        yield record


def _inherit(records: Iterable[Record]) -> None:
    """A value of # repeats the one before. One that starts with ## stands for every later record too."""
    latest: dict[str, str] = {}
    standing: dict[str, str] = {}
    for record in records:
        for name, tag in record.tags.items():
            if tag.value.startswith("##") and len(standing) < limits.MAX_COLUMNS:
                tag.value = standing[name] = tag.value[2:].strip()
            elif tag.value == "#":
                tag.value = latest.get(name, "")
            latest[name] = tag.value
        for name in standing.keys() - record.tags.keys():
            record.tags[name] = Tag(record.line, latest[name])


def _rows(table: Tag, faults: Faults) -> Iterator[Row]:
    """A row may run over several lines, and a line may hold several rows."""
    headers = [header for header in table.value.split(";") if header.strip()]
    columns = [header.partition("\\")[0].strip(" +-").lower() for header in headers]
    if len(columns) > limits.MAX_COLUMNS or (table.data and not columns):
        raise faults.refusal(f"A table must name from 1 to {limits.MAX_COLUMNS} columns.", f"line {table.line}")
    lines = [(number, _cells(line)) for number, line in table.data]
    if columns and columns[-1].startswith("names") and not any('"' in line for _, line in table.data):
        lines = [(number, _with_bare_names(line, columns, headers)) for number, line in table.data]
    pending: list[str] = []
    start = 0
    for number, cells in lines:
        if pending and len(pending) + len(cells) > len(columns):
            break
        start = start if pending else number
        pending += cells
        while len(pending) >= len(columns):
            yield Row(f"line {start}", dict(zip(columns, pending, strict=False)))
            del pending[: len(columns)]
    if pending:
        raise faults.refusal(f"The row does not fit the table’s {len(columns)} columns.", f"line {start}")


def _cells(line: str) -> list[str]:
    return [
        "" if bare in ("-", "?") else tidy(bare) if bare else _unescaped(string) for string, bare in _CELL.findall(line)
    ]


def _with_bare_names(line: str, columns: Sequence[str], headers: Sequence[str]) -> list[str]:
    """Some programs leave the closing columns of names unquoted, spaces and all. Their widths tell them apart."""
    first = next(at for at, column in enumerate(columns) if column.startswith("names"))
    words = line.split(maxsplit=first)
    if len(cells := _cells(line)) <= len(columns):
        return cells
    rest, names = words[first], []
    for header in headers[first:-1]:
        width = re.search(r"\\([0-9]{1,3})", header)
        end = f"{rest} ".find(" ", min(int(width[1]) if width else 0, len(rest)))
        names.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*cells[:first], *map(tidy, [*names, rest])]


def _unescaped(text: str) -> str:
    return tidy(re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text)


def tag_line(name: str, value: object) -> str:
    text = tidy(str(value))
    return f"[{name} {_string(' ' * text.startswith('#') + text)}]"  # a leading # would mean "as before"


def table_lines(name: str, rows: Sequence[Mapping[str, str]], always: Sequence[str] = ()) -> list[str]:
    """A column that is empty in every row is left out, unless it is `always` wanted."""
    if not rows:
        return []
    columns = list(dict.fromkeys(key for row in rows for key in row))
    columns = [one for one in columns if one in always or any(row.get(one) for row in rows)]
    return [tag_line(name, ";".join(columns)), *(" ".join(_cell(row.get(one, "")) for one in columns) for row in rows)]


def _cell(text: str) -> str:
    return text if re.fullmatch(r"-?[0-9][0-9.]*|[A-Za-z0-9]+", text) else _string(tidy(text)) if text else "-"


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
