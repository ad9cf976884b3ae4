"""Reading back what was printed."""

from io import BytesIO

from openpyxl import load_workbook
from pypdf import PdfReader


def pdf_pages(content):
    """Each page's words, in the order they were drawn."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(content)).pages]


def workbook(content):
    return load_workbook(BytesIO(content))


def records(sheet):
    """The rows under the first heading row, by heading."""
    headings, *rows = (row for row in sheet.iter_rows(min_row=4, values_only=True) if sum(map(bool, row)) > 1)
    return [dict(zip(headings, row, strict=True)) for row in rows]
