"""Twenty visitors on loopback, each moving a slider on Cora every few seconds.

They speak the browser's protocol without being browsers, twenty of which would take up the cores.
"""

import asyncio
import random
import statistics
import time
from typing import Any

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.timing import duration, row
from tests.browser.driver import server

VISITORS, SECONDS = 20, 90


async def rerun(socket: Any, request: BackMsg, seen: dict[str, Any]) -> None:
    """Send a request and read to the end of its run, noting sliders and errors."""
    request.rerun_script.cached_message_hashes[:] = seen["cached"]
    await socket.send(request.SerializeToString())
    while True:
        message = ForwardMsg.FromString(await socket.recv())
        element = message.delta.new_element
        if message.metadata.cacheable:
            seen["cached"] = [*seen["cached"][-4:], message.hash]
        elif message.ref_hash:
            seen["cached"] = [
                *(each for each in seen["cached"] if each != message.ref_hash),
                message.ref_hash,
            ]
        if element.HasField("slider"):
            seen[element.slider.label] = element.slider
        seen["errors"] += element.HasField("exception") or element.HasField("alert")
        if (
            message.WhichOneof("type") == "script_finished"
            and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        ):
            return


async def visitor(url: str, number: int, seconds: float, answers: list[float]) -> int:
    rng, seen = random.Random(number), {"cached": [], "errors": 0}
    request, end = BackMsg(), time.monotonic() + seconds
    request.rerun_script.page_name, request.rerun_script.query_string = (
        "explore",
        f"data=cora&seed={number}",
    )
    await asyncio.sleep(rng.uniform(0, 3))
    async with connect(
        url.replace("http", "ws") + "/_stcore/stream", max_size=None, proxy=None
    ) as socket:
        await rerun(socket, request, seen)
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(2, 4))
            label, value = rng.choice(["Label ratio", "Link noise"]), rng.randint(1, 50) / 100
            del request.rerun_script.widget_states.widgets[:]
            moved = request.rerun_script.widget_states.widgets.add(id=seen[label].id)
            moved.double_array_value.data.append(value)
            start = time.perf_counter()
            await rerun(socket, request, seen)
            answers.append(time.perf_counter() - start)
            assert seen[label].default == [value], "the server did not take the move"
    return seen["errors"]


async def main() -> None:
    answers: list[float] = []
    with server() as running:
        await visitor(running.url, VISITORS, 0, [])  # The teacher is there first.
        room = asyncio.gather(
            *(visitor(running.url, number, SECONDS, answers) for number in range(VISITORS))
        )
        memory = []
        for _ in range(6):
            await asyncio.sleep(SECONDS / 6)
            memory.append(f"{psutil.Process(running.pid).memory_info().rss / 2**20:.0f}")
        errors = sum(await room)
    row("Moves", "Median answer", "95th percentile", "Errors", f"Memory every {SECONDS // 6} s, MB")
    row(
        len(answers),
        duration(statistics.median(answers)),
        duration(statistics.quantiles(answers, n=20)[-1]),
        errors,
        ", ".join(memory),
    )


if __name__ == "__main__":
    asyncio.run(main())
