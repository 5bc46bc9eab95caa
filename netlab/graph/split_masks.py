"""Columns that say which nodes are for training, validation or testing."""

import re

import pandas as pd

from netlab.graph.labels import folded

_TRAINING = {"train", "training", "trn"}
_HELD_OUT = {"val", "valid", "validation", "dev", "test", "testing", "eval", "holdout", "heldout"}
_LABELLED = {"known", "unknown", "labelled", "labeled", "unlabelled", "unlabeled", "label"}
_PARTS = _TRAINING | _HELD_OUT
_MARKERS = {"mask", "masks", "split", "splits", "set", "idx", "index", "fold"}
_OTHER_WORDS = {"is", "in", "for", "node", "nodes", "flag", "data", "cv"}
_NO_PART = {"none", "unused", "other", "rest", "unassigned", "extra", "na", "-", "?", *_LABELLED}
_MOST_FOLDS = 20


def split_masks(table: pd.DataFrame) -> list[str]:
    """The columns that mark a split of the nodes.

    A name is not enough, as ``test_score`` is a measurement and ``train`` may be a way to travel.

    >>> table = {"train_mask": [1, 0, 0], "part": ["train", "val", "test"], "test": [3, 1, 2]}
    >>> split_masks(pd.DataFrame(table))
    ['train_mask', 'part']
    """
    flags = [name for name in table if _names_a_part(name) and table[name].nunique() <= 2]
    return [
        name
        for name, column in table.items()
        if (name in flags and (_names_a_mask(name) or _is_in_a_split(name, table[flags])))
        or _numbers_the_parts(name, column)
        or _lists_the_parts(column)
    ]


def _words(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", name)}


def _names_a_part(name: str) -> bool:
    words = _words(name)
    parts = _PARTS | _LABELLED if words & _MARKERS else _PARTS
    return bool(words & parts) and words <= parts | _MARKERS | _OTHER_WORDS


def _names_a_mask(name: str) -> bool:
    """Whether a part's name can mean nothing else, unlike ``is_valid`` or a bare ``test``."""
    words = _words(name)
    return bool(words & _MARKERS) or words in ({"is", "train"}, {"is", "test"})


def _is_in_a_split(name: str, flags: pd.DataFrame) -> bool:
    """Whether a flag for training and one for holding out share no node, and this is one of them."""
    training = bool(_words(name) & _TRAINING)
    opposites = [other for other in flags if bool(_words(other) & _TRAINING) != training]
    return any(not (_raised(flags[name]) & _raised(flags[other])).any() for other in opposites)


def _raised(flag: pd.Series) -> pd.Series:
    return folded(flag.astype(str)).isin(["1", "1.0", "true", "t", "yes", "y", "x"])


def _numbers_the_parts(name: str, column: pd.Series) -> bool:
    if _words(name) - _OTHER_WORDS not in ({"split"}, {"fold"}, {"kfold"}, {"split", "id"}):
        return False
    numbers = pd.to_numeric(column.dropna().unique(), errors="coerce")
    return len(numbers) <= _MOST_FOLDS and bool((numbers % 1 == 0).all())


def _lists_the_parts(column: pd.Series) -> bool:
    if pd.api.types.is_numeric_dtype(column) or column.head(1000).nunique() > _MOST_FOLDS:
        return False
    values = set(folded(pd.Series(column.dropna().unique(), dtype="str")))
    return bool(values & _TRAINING and values & _HELD_OUT) and values <= _PARTS | _NO_PART
