"""Run jobs on a Dask cluster, and notice when it can no longer run them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Generator, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from netlab._basics.errors import NetlabError
from netlab.graph.network import Network
from netlab.studies.design import Job, Row

PATIENCE = 15.0
"""Seconds for which the scheduler may be silent, or may have no worker."""

_CHECK_EVERY = 0.5


def run(jobs: Mapping[str, Job], address: str) -> Generator[tuple[str, list[Row]], None, None]:
    """Each job's key and rows, in the order in which the workers finish them."""
    with _connected(address) as client:
        # Dask is an optional extra, which `_connected` has checked for.
        from distributed import KilledWorker, as_completed

        def wait_for(start: Callable[[], Awaitable[Any]]) -> Any:
            return client.sync(_await_while_alive, client, address, start)

        try:
            client.sync(_require_workers, client, address)
            networks = list(dict.fromkeys(job.network for job in jobs.values()))
            sent = wait_for(partial(client.scatter, networks, broadcast=True, hash=False))
            copies = dict(zip(networks, sent, strict=True))
            keys = {}
            for position, (key, job) in enumerate(jobs.items()):
                # The network is an argument of its own, so that Dask puts the worker's copy there.
                build = partial(type(job), **job.arguments())
                future = client.submit(
                    _work, build, copies[job.network], pure=False, priority=-position
                )
                keys[future] = key
            arrivals = as_completed(keys, loop=client.loop)
            while keys:
                future = wait_for(partial(anext, arrivals))
                yield keys.pop(future), wait_for(future.result)
        except (OSError, CancelledError, KilledWorker) as error:
            raise NetlabError(
                f"The Dask cluster at {address} lost its scheduler, or a worker that the study needed."
            ) from error


def _work(build: Callable[[Network], Job], network: Network) -> list[Row]:
    return build(network).rows()


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client  # Dask is an optional extra.
    except ImportError:
        raise NetlabError(
            "A scheduler needs the dask extra: pip install '.[dask]' in the clone."
        ) from None
    with _without_dask_logs():
        try:
            client = Client(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise NetlabError(f"No Dask scheduler answers at {address}: {error}") from error
        try:
            yield client
        finally:
            with suppress(OSError):  # Closing fails if the scheduler is already lost.
                client.close(timeout=2)


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """Dask logs a traceback for each broken connection, where one message is enough."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client")]
    levels = {logger: logger.level for logger in loggers}
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


async def _await_while_alive(client: Any, address: str, start: Callable[[], Awaitable[Any]]) -> Any:
    """Wait for an answer however long it takes, but only while the cluster is alive."""
    answer = asyncio.ensure_future(start())
    try:
        while True:
            await asyncio.wait([answer], timeout=_CHECK_EVERY)
            if answer.done():
                return answer.result()
            await _require_workers(client, address)
    finally:
        answer.cancel()


async def _require_workers(client: Any, address: str) -> None:
    async def has_workers() -> bool:
        if client.status != "running":
            raise ConnectionError("The connection to the scheduler is closed.")
        return bool(await asyncio.wait_for(client.nthreads(), PATIENCE))

    clock = asyncio.get_running_loop().time
    deadline = clock() + PATIENCE
    while not await has_workers():
        if clock() > deadline:
            raise NetlabError(
                f"The Dask cluster at {address} has had no worker for {PATIENCE:g} seconds."
            )
        await asyncio.sleep(_CHECK_EVERY)
