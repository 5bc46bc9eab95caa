"""Run a method for the player, and mount the player."""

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


def recorded(scene: Scene, settings: Settings, *, still: bool = False) -> tuple[Result, Packet]:
    """A result with its iterations for the nodes drawn, and the reel that plays them.

    A ``still`` reel shows only the end.
    """

    def run() -> tuple[Result, Packet]:
        method = names.named(settings)
        trial = prepare(scene.network, settings, features=method.reads_features)
        result = solve(trial, method, record=not still and scene.nodes, progress=report)
        return result, reel(scene, result)

    with work.progress("Inferring") as report:
        key = ("recorded", scene.network.fingerprint, settings, still)
        return work.remembered(key, run)


def play(scene: Scene, frames: Packet, *, height: str, key: str = "player") -> None:
    """Show the player. A click on a node sets the ``node`` setting."""

    def clicked() -> None:
        if click := st.session_state[key].get("click"):
            state.update(node=click["id"])

    post = _component("post", js=player.source("post.js"))
    screen = _component("player", js=player.script("mount"), css=player.source("player.css"))
    cue = pack(reel=frames.id, selected=state.current().node, height=height)
    with st.container(gap=None):
        screen(key=key, data=key, on_click_change=clicked)
        for part, packet in {"scene": scene.packet, "reel": frames, "cue": cue}.items():
            post(key=f"{key}-{part}", data=f"{key}-{part}\n".encode() + packet.data)


def _component(name: str, **source: Any) -> Any:
    return st.components.v2.component(f"netlab_{name}", **source)
