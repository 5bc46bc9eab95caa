"""Run a method for the player, and mount the player."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from netlab._basics.progress import Progress
from netlab.experiment.classification import classify
from netlab.experiment.result import Result
from netlab.figures import player
from netlab.figures.animation import animate
from netlab.figures.packets import Packet, pack
from netlab.figures.scene import Scene
from netlab.graph.network import Network
from netlab.settings import Settings
from pages.ui.session import state, work
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit


def scene_of(network: Network, edges: tuple[str, ...], most_nodes: int | None = None) -> Scene:
    """The layout, which depends on nothing else. Pages that draw all the nodes share one."""
    limit = most_nodes if most_nodes and most_nodes < len(network) else None
    return remembered(Scene.of, network, sorted(network.layers(edges)), limit)


def recorded(
    scene: Scene, *configurations: Settings, still: bool = False
) -> tuple[list[Result], Packet]:
    """Each configuration's result, and the animation that plays them. A ``still`` one shows the end."""
    with work.progress("Inferring") as report:
        results = [remembered(_run, scene, each, still, progress=report) for each in configurations]
    return results, remembered(animate, scene, *results)


def _run(scene: Scene, settings: Settings, still: bool, progress: Progress) -> Result:
    drawn = False if still else scene.nodes
    return classify(scene.network, record=drawn, progress=progress, **dict(settings))


def play(
    scene: Scene,
    frames: Packet,
    *,
    height: str,
    key: str = "player",
    on_click: Callable[[Visit, str], None] | None = None,
) -> None:
    """Show the player. A click on a node selects it, unless ``on_click`` takes its id."""

    visit = state.visit()

    def clicked() -> None:
        if not (click := st.session_state[key].get("click")):
            return
        if on_click is None:
            visit.take(lambda visit: visit.set(node=click["id"]))
        elif click["id"] is not None:
            visit.take(lambda visit: on_click(visit, click["id"]))

    post = _component("post", js=player.source("post.js"))
    screen = _component("player", js=player.script("mount"), css=player.source("player.css"))
    cue = pack(
        animation=frames.id, selected=None if on_click else visit.settings.node, height=height
    )
    with st.container(gap=None):
        screen(key=key, data=key, on_click_change=clicked)
        for part, packet in {"scene": scene.packet, "animation": frames, "cue": cue}.items():
            post(key=f"{key}-{part}", data=f"{key}-{part}\n".encode() + packet.data)


def _component(name: str, **source: Any) -> Any:
    return st.components.v2.component(f"netlab_{name}", **source)
