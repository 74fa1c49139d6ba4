"""Small workbooks for tests."""

import io
import re
import zipfile

import openpyxl

NEVER_CALCULATED = '<calcPr calcId="124519" fullCalcOnLoad="1"/>'
CALCULATED = '<calcPr calcId="191029"/>'


def book_of(*tables, change=None):
    """A worksheet for each table. `change` is given the first one."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(tables, start=1):
        sheet = book.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    book.save(data := io.BytesIO())
    return data.getvalue()


def rewritten(data, member, pattern, replacement):
    """A workbook with some of its XML as another program would write it."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(result := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            text = old.read(name).decode()
            if name == member:
                text, count = re.subn(pattern, replacement, text)
                assert count
            new.writestr(name, text)
    return result.getvalue()


def with_result(data, value, calculation):
    """Every formula has this stored result, and the workbook these settings."""
    data = rewritten(data, "xl/worksheets/sheet1.xml", r"<v\s*/>|<v></v>", f"<v>{value}</v>")
    return rewritten(data, "xl/workbook.xml", "<calcPr[^>]*>", calculation)
