"""Titles that tell configurations apart, made from whatever differs in their settings."""

from decimal import Decimal
from typing import Any

from netlab.methods import names
from netlab.methods.part_registry import local_entry
from netlab.settings import Settings, as_text

_SHARES = {
    "ratio": "{} of the labels",
    "feature_share": "{} of the features",
    "content_noise": "{} content noise",
    "link_noise": "{} link noise",
    "label_noise": "{} label noise",
}


def titles(*configurations: Settings) -> list[str]:
    """A title for each configuration. Two have the same only if they run the same experiment.

    >>> vote = Settings(method="wvrn-rl")
    >>> titles(vote, vote.but(method="nlb-ic"))
    ['wvRN-RL', 'nLB-IC']
    >>> titles(vote, vote.but(damping=0.5))
    ['wvRN-RL (damping 0)', 'wvRN-RL (damping 0.5)']
    """
    in_effect = [_in_effect(settings) for settings in configurations]
    return [_title(own, in_effect) for own in in_effect]


def _in_effect(settings: Settings) -> dict[str, Any]:
    """The settings with the method's defaults filled in, and without those that it has no use for."""
    values = dict(settings)
    if values.pop("cmn") and settings.method != names.CUSTOM:
        values["method"] = settings.method.removesuffix(names.CMN) + names.CMN
    elif settings.cmn:
        values["cmn"] = True
    defaults = _defaults(settings.method)
    return {
        name: defaults.get(name) if value is None else value
        for name, value in values.items()
        if name in defaults or name not in names.PARAMETERS
    }


def _defaults(method: str) -> dict[str, Any]:
    return names.OWN_DEFAULTS if method == names.CUSTOM else names.entry(method).defaults


def _title(own: dict[str, Any], everyone: list[dict[str, Any]]) -> str:
    defaults = _defaults(own["method"])

    def tells_apart(name: str, other: dict[str, Any]) -> bool:
        """Beside another method, a parameter at its default goes without saying."""
        implied = other["method"] != own["method"] and own[name] == defaults.get(name)
        return own[name] != other.get(name) and not implied

    details = [
        _phrase(name, value)
        for name, value in own.items()
        if name != "method"
        and value is not None
        and any(tells_apart(name, other) for other in everyone)
    ]
    title = names.title(own["method"])
    return f"{title} ({', '.join(details)})" if details else title


def _phrase(name: str, value: Any) -> str:
    """One setting in words. A number keeps all its digits, as the last may be what differs."""
    words = name.replace("_", " ")
    if name == "lc":
        return f"local classifier: {local_entry(value).title}"
    if name in _SHARES:
        return _SHARES[name].format(f"{(100 * Decimal(str(value))).normalize():f}%")
    if isinstance(value, bool):
        return f"{words} {'on' if value else 'off'}"
    if isinstance(value, float):
        return f"{words} {as_text(value).removesuffix('.0')}"
    return f"{words} {as_text(value) or 'by default'}"
