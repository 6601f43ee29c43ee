"""Prints a page, and reads it back from Chromium's PDF."""

import pypdfium2
from PIL import ImageOps
from playwright.sync_api import expect
from support.study_browser import button

SHEETS = {"Print a box and score sheet": 1, "Print a record sheet": 1, "Print a worksheet and key": 2}
MARGIN = 11 / 25.4 * 72  # in points, and a millimetre less than the page asks for


def press_print(page, label):
    page.evaluate("document.title = ''")
    button(page, label).click()
    expect(page).to_have_title("printing")


def printed(page, paper="A4", landscape=False):
    """The text of each sheet, `squeezed`, and the share of the sheet's height that it takes up."""
    sheets = []
    with pypdfium2.PdfDocument(page.pdf(format=paper, landscape=landscape)) as document:
        for sheet in document:
            ink = ImageOps.invert(sheet.render(grayscale=True).to_pil())
            left, top, right, bottom = ink.getbbox()
            assert min(left, top, ink.width - right, ink.height - bottom) >= MARGIN
            sheets.append((squeezed(sheet.get_textpage().get_text_bounded()), (bottom - top) / ink.height))
    return sheets


def squeezed(text):
    return "".join(filter(str.isalnum, text))
