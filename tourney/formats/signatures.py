"""How a file's first bytes tell its format. They are apart from the readers, so that only one reader need be loaded."""

import re

_PBN = re.compile(rb'(?im)^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[ \t]*+(?:% ?PBN|\[ ?(?:Event|Board|Deal|Dealer) *+")')


def is_acbl(data: bytes) -> bool:
    return data.startswith(b"\x12\x0a\x03AC3")


def is_bridgemate(data: bytes) -> bool:
    return data[4:19] in (b"Standard Jet DB", b"Standard ACE DB")


def is_backup(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3\0")


def is_xml(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def is_pbn(data: bytes) -> bool:
    return bool(_PBN.search(data[:65536].replace(b"\0", b"").replace(b"\r", b"\n")))


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def is_web_page(data: bytes) -> bool:
    return is_xml(data) and bool(re.search(rb"(?i)<(?:!doctype )?html[\s>]", data[:1024]))


def is_json(data: bytes) -> bool:
    return bool(re.match(rb'(?:\xef\xbb\xbf)?[\s\[]*+\{\s*+"[^"\n]*+"\s*+:', data[:1024]))
