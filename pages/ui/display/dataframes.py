"""Tables of nodes and figures."""

from typing import Any

import pandas as pd
import streamlit as st

MOST_ROWS = 50_000


def table(
    frame: pd.DataFrame,
    alt: str,
    *,
    shares: tuple[str, ...] = (),
    titled: bool = False,
    **options: Any,
) -> None:
    """A sortable table. Columns in ``shares`` are bars from 0 to 100%, and other fractions short.

    ``titled`` turns netlab's own column names into words.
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
    frame = frame.head(MOST_ROWS).round(dict.fromkeys(shares, 2))
    st.dataframe(
        frame,
        column_config=config,
        hide_index=True,
        row_height=28,
        placeholder="–",
        alt=alt,
        **options,
    )
    if len(frame) == MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} rows. A download has them all.")
