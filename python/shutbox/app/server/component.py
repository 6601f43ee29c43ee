"""Puts one of the board's JavaScript modules on a Streamlit page."""

from pathlib import Path
from typing import Any

import msgspec
import streamlit as st

from shutbox.app.server.files import imports_of, own_url

_LOADER = Path(__file__).with_name("loader.js").read_text(encoding="utf-8")


def mount(module: str, *, css: str | None = None, data: object = None, key: str | None = None) -> Any:
    """Show a module with a style sheet, both named by their paths under `app/board/`.

    The module's default export is called once, as `loader.js` describes, with `data` as JSON.
    Returns the last value that the module has passed to `tell`, if any.
    """
    config = {
        "modules": [own_url(name) for name in imports_of(f"board/{module}")],
        "css": css and own_url(f"board/{css}"),
        "data": data,
    }
    loader = st.components.v2.component("shutbox_loader", js=_LOADER)
    # Bytes pass straight through; Streamlit would import pandas to look inside a dict.
    state = loader(key=key or module, data=msgspec.json.encode(config), on_told_change=lambda: None)
    return state.get("told")
