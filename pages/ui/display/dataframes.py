"""Tables of nodes and figures."""

from typing import Any

import pandas as pd
import streamlit as st

MOST_ROWS = 50_000

_PROSE_WIDTH = 640
_PROSE_HEIGHT = 68
"""Streamlit wraps a cell's text only in a row of about this height."""


def table(
    frame: pd.DataFrame,
    alt: str,
    *,
    shares: tuple[str, ...] = (),
    titled: bool = False,
    prose: str | None = None,
    **options: Any,
) -> None:
    """A sortable table. Columns in ``shares`` are bars from 0 to 100%, and other fractions short.

    ``titled`` turns netlab's own column names into words. The column ``prose`` gets room to wrap.
    """
    if titled:
        frame = frame.rename(columns=lambda name: name.replace("_", " ").capitalize())
    config: dict[str, Any] = {
        name: st.column_config.NumberColumn(format="%.3f")
        for name in frame.select_dtypes("floating")
    }
    config |= {
        name: st.column_config.ProgressColumn(format="percent", min_value=0, max_value=1)
        for name in shares
    }
    if prose:
        config[prose] = st.column_config.TextColumn(width=_PROSE_WIDTH)
    frame = frame.head(MOST_ROWS).round(dict.fromkeys(shares, 2))
    st.dataframe(
        frame,
        column_config=config,
        hide_index=True,
        row_height=_PROSE_HEIGHT if prose else 28,
        placeholder="–",
        alt=alt,
        **options,
    )
    if len(frame) == MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} rows. A download has them all.")
