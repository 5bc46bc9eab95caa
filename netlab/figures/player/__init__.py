"""The player's JavaScript and CSS. The modules are joined here, so there is no build step."""

import re
from functools import cache
from importlib.resources import files

_MODULES = (
    "packets",
    "dom",
    "paint",
    "colouring",
    "graph-view",
    "timeline",
    "legend",
    "search",
    "picture",
    "player",
)


def source(name: str) -> str:
    """The text of one of the player's files."""
    return (files(__package__) / name).read_text(encoding="utf-8")


@cache
def script(entry: str) -> str:
    """One JavaScript module: the vis-network that pyvis ships, the player, and an entry file."""
    library = (files("pyvis") / "lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8")
    library = library.partition("//# sourceMappingURL")[0]
    modules = "\n".join(source(f"{name}.js") for name in (*_MODULES, entry))
    # Joined, the modules share one scope, so their imports from each other must go.
    modules = re.sub(r'^import [^;]*"\./[^"]*";\n', "", modules, flags=re.MULTILINE)
    return library + "\n" + modules
