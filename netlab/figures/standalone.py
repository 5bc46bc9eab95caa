"""The player and one animation as an HTML file that plays with no network."""

from base64 import b64encode
from html import escape

from netlab.figures import player
from netlab.figures.packets import Packet
from netlab.figures.scene import Scene

_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
)


def html(scene: Scene, animation: Packet, caption: str) -> str:
    """The file holds the drawn nodes' ids, names and true classes, and none of their features."""
    packets = "".join(
        f'<script type="text/plain" id="{name}">{b64encode(packet.data).decode()}</script>'
        for name, packet in {"scene": scene.packet, "animation": animation}.items()
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>netlab</title>
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>{player.source("standalone.css")}{player.source("player.css")}</style></head>
<body><p>{escape(caption)}</p>{packets}
<script type="module">{player.script("standalone")}</script></body></html>
"""
