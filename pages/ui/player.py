"""Run a method for the player, and mount the player."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from netlab.classification import solve
from netlab.figures import player
from netlab.figures.packets import Packet, pack
from netlab.figures.reel import reel
from netlab.figures.scene import Scene
from netlab.methods import names
from netlab.network import Network
from netlab.result import Result
from netlab.settings import Settings
from netlab.trial import prepare
from pages.ui import state, work


def scene_of(network: Network, edges: tuple[str, ...]) -> Scene:
    """The layout, which depends on nothing else."""
    key = ("scene", network.fingerprint, frozenset(network.layers(edges)))
    return work.remembered(key, lambda: Scene.of(network, edges))


def recorded(
    scene: Scene, *configurations: Settings, still: bool = False
) -> tuple[list[Result], Packet]:
    """Each configuration's result, and the reel that plays them. A ``still`` one shows the end."""

    def run(settings: Settings) -> Result:
        method = names.named(settings)
        trial = prepare(scene.network, settings, features=method.reads_features)
        return solve(trial, method, record=not still and scene.nodes, progress=report)

    key = (scene.network.fingerprint, still)
    with work.progress("Inferring") as report:
        results = [work.remembered((key, each), partial(run, each)) for each in configurations]
    return results, work.remembered((key, configurations), lambda: reel(scene, *results))


def play(
    scene: Scene,
    frames: Packet,
    *,
    height: str,
    key: str = "player",
    on_click: Callable[[str], None] | None = None,
) -> None:
    """Show the player. A click on a node selects it, unless ``on_click`` takes its id."""

    def clicked() -> None:
        if not (click := st.session_state[key].get("click")):
            return
        if on_click is None:
            state.update(node=click["id"])
        elif click["id"] is not None:
            on_click(click["id"])

    post = _component("post", js=player.source("post.js"))
    screen = _component("player", js=player.script("mount"), css=player.source("player.css"))
    cue = pack(reel=frames.id, selected=None if on_click else state.current().node, height=height)
    with st.container(gap=None):
        screen(key=key, data=key, on_click_change=clicked)
        for part, packet in {"scene": scene.packet, "reel": frames, "cue": cue}.items():
            post(key=f"{key}-{part}", data=f"{key}-{part}\n".encode() + packet.data)


def _component(name: str, **source: Any) -> Any:
    return st.components.v2.component(f"netlab_{name}", **source)
