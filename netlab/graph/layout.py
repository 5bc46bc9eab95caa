"""Where to draw the nodes. It reads no labels, so the picture gives none away.

Each component starts from pivot MDS (Brandes and Pich 2006), which finds its overall shape. Sampled
attraction along edges and repulsion between random pairs, as in LargeVis (Tang et al. 2016), then
bring out the clusters. Last, crowded nodes are pushed apart and the components are packed.
"""

from itertools import pairwise

import numpy as np
from scipy.sparse.csgraph import connected_components

from netlab._basics.arrays import Floats, Ints, Sparse, compact, row_of_entries
from netlab._basics.compiled import inline, kernel

ASPECT = 1.6
"""The width over the height that the components are packed to."""

_PIVOTS = 24
_SAMPLED_NEIGHBOURS = 16
_REPULSIONS = 5
# Large components need gaps between their clusters, so the area per node grows with the size.
_COMPONENT_SIZES = (50, 1000)
_AREA_PER_NODE = (1.6, 3.0)


def layout(adjacency: Sparse) -> Floats:
    """Each node's x and y, centred on 0, in units of the distance that nodes keep from each other."""
    rng = np.random.default_rng(0)
    order, bounds = by_component(adjacency)
    graph = compact(adjacency[order][:, order])
    sizes = np.diff(bounds)
    component = np.repeat(np.arange(len(sizes)), sizes)

    points = rng.normal(scale=0.1, size=(len(order), 2))
    for first, last in pairwise(bounds[: np.count_nonzero(sizes > _PIVOTS) + 1]):
        points[first:last] += 4 * _pivot_mds(graph[first:last, first:last])
    epochs = int(np.clip(2_000_000 // len(order), 100, 400))
    _attract_and_repel(
        _sample_neighbours(graph, rng), bounds[component], sizes[component], epochs, points
    )

    points = _packed(_levelled(points, component, sizes), bounds)
    _make_room(points)
    placed = np.empty_like(points)
    placed[order] = _packed(points, bounds)
    return placed


def by_component(adjacency: Sparse) -> tuple[Ints, Ints]:
    """The nodes component by component, the largest first, and where each component starts."""
    _, component = connected_components(adjacency, directed=False)
    sizes = np.bincount(component)
    order = np.lexsort((component, -sizes[component]))
    return order, np.concatenate([[0], np.cumsum(np.sort(sizes)[::-1])])


def _pivot_mds(graph: Sparse) -> Floats:
    """The two main axes of the distances to a few pivots, each far from those before it."""
    distances = np.full((_PIVOTS, graph.shape[0]), -1.0)
    pivot = 0
    queue = np.empty(graph.shape[0], np.int64)
    for row in range(_PIVOTS):
        _hops(graph.indptr, graph.indices, pivot, distances[row], queue)
        pivot = int(distances[: row + 1].min(axis=0).argmax())
    squares = distances.T**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    points = centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -2:]
    return points / (points.std() or 1)


def _sample_neighbours(graph: Sparse, rng: np.random.Generator) -> Ints:
    """For each node, neighbours drawn in proportion to weight. An isolated node gets itself."""
    nodes = np.arange(graph.shape[0])
    rows = row_of_entries(graph)
    reach = np.cumsum(graph.data / np.bincount(rows, graph.data, len(nodes))[rows])
    linked = np.diff(graph.indptr) > 0
    marks = (
        np.arange(_SAMPLED_NEIGHBOURS) + rng.uniform(0.01, 0.99, (linked.sum(), 1))
    ) / _SAMPLED_NEIGHBOURS
    choices = np.repeat(nodes[:, None], _SAMPLED_NEIGHBOURS, axis=1)
    choices[linked] = graph.indices[np.searchsorted(reach, np.arange(len(marks))[:, None] + marks)]
    return choices


def _levelled(points: Floats, component: Ints, sizes: Ints) -> Floats:
    """Centre each component, lay its long axis level, and give it room for its nodes."""

    def mean(values: Floats) -> Floats:
        return (np.bincount(component, values) / sizes)[component]

    x, y = (axis - mean(axis) for axis in points.T)
    z = (x + 1j * y) * np.exp(-0.5j * np.arctan2(2 * mean(x * y), mean(x * x - y * y)))
    z = z.real / np.sqrt(mean(z.real**2) + 1e-9) + 1j * z.imag / np.sqrt(mean(z.imag**2) + 1e-9)

    # Most of the way to an evenly filled disc, so that a few outliers do not shrink the rest.
    rank = np.empty(len(z))
    rank[np.lexsort((np.abs(z), component))] = np.arange(len(z))
    rank -= (np.cumsum(sizes) - sizes)[component]
    radius = 0.3 * np.abs(z).clip(max=3) / 2 + 0.7 * np.sqrt((rank + 0.5) / sizes[component])
    area = (sizes - 1) * np.interp(sizes, _COMPONENT_SIZES, _AREA_PER_NODE)
    z = np.exp(1j * np.angle(z)) * radius * np.sqrt(area[component] / np.pi)
    stretch = np.where(sizes > sizes.sum() / 2, np.sqrt(ASPECT), 1)[component]
    return np.column_stack([z.real * stretch, z.imag / stretch])


def _packed(points: Floats, bounds: Ints) -> Floats:
    """Stack the components' boxes in columns, at the height that gives the best fit to a screen."""
    low, high = (extreme.reduceat(points, bounds[:-1]) for extreme in (np.minimum, np.maximum))
    boxes = high - low + 1.2
    tallest = boxes[:, 1].max()
    ideal = np.sqrt(boxes.prod(axis=1).sum() / ASPECT)
    heights = {max(tallest, ideal * slack) for slack in (1, 1.1, 1.25, 1.5)}
    corners = min(
        (_stacked(boxes, height) for height in sorted(heights)),
        key=lambda corners: ((corners + boxes).max(axis=0) / (ASPECT, 1)).max(),
    )
    points = points + np.repeat(corners - low, np.diff(bounds), axis=0)
    return points - (points.min(axis=0) + points.max(axis=0)) / 2


def _stacked(boxes: Floats, height: float) -> Floats:
    """The corner of each box, when the boxes fill one column of this height after another."""
    corners = []
    x = y = column_width = 0.0
    for box_width, box_height in boxes.tolist():
        if y + box_height > height + 1e-9:
            x += column_width
            y = column_width = 0.0
        corners.append((x, y))
        y += box_height
        column_width = max(column_width, box_width)
    return np.array(corners)


def _make_room(points: Floats, rounds: int = 100) -> None:
    """Push apart nodes that are closer than 1, finding them in a grid of unit cells."""
    width, height = (np.ptp(points, axis=0) + 3).astype(int)
    origin = points.min(axis=0) - 1
    following = np.empty(len(points), np.int64)
    for _ in range(rounds):
        cells = (points - origin).astype(np.int64).clip(1, (width - 2, height - 2))
        heads = np.full(width * height, -1)
        _push_apart(points, cells[:, 0] * height + cells[:, 1], int(height), heads, following)


@kernel
def _hops(starts: Ints, neighbours: Ints, source: int, distance: Floats, queue: Ints) -> None:
    """Breadth-first search. With SciPy's shortest paths, a layout takes a quarter longer."""
    distance[source] = 0
    queue[0] = source
    head, tail = 0, 1
    while head < tail:
        i = queue[head]
        head += 1
        for edge in range(starts[i], starts[i + 1]):
            j = neighbours[edge]
            if distance[j] < 0:
                distance[j] = distance[i] + 1
                queue[tail] = j
                tail += 1


@inline
def _move(points: Floats, i: int, j: int, dx: float, dy: float) -> None:
    points[i, 0] += dx
    points[i, 1] += dy
    points[j, 0] -= dx
    points[j, 1] -= dy


@kernel
def _attract_and_repel(choices: Ints, first: Ints, size: Ints, epochs: int, points: Floats) -> None:
    """Pull each node towards a neighbour, and push it from random nodes of its component.

    Node i's component is the ``size[i]`` nodes from ``first[i]`` on.
    """
    state = 1
    for epoch in range(epochs):
        rate = 0.7 * (1 - epoch / epochs)
        for i in range(len(points)):
            x, y = points[i, 0], points[i, 1]
            push_x = push_y = 0.0
            for _ in range(_REPULSIONS):
                # The linear congruential generator of Knuth's MMIX.
                state = state * 6364136223846793005 + 1442695040888963407
                j = first[i] + (((state >> 33) & 0x7FFFFFFF) * size[i] >> 31)
                dx, dy = x - points[j, 0], y - points[j, 1]
                square = dx * dx + dy * dy
                push = 2 * rate / ((0.1 + square) * (1 + square))
                push_x, push_y = push_x + push * dx, push_y + push * dy
            j = choices[i, (state >> 20) & (_SAMPLED_NEIGHBOURS - 1)]
            dx, dy = points[j, 0] - x, points[j, 1] - y
            pull = rate / (1 + dx * dx + dy * dy)
            _move(points, i, j, pull * dx, pull * dy)
            points[i, 0] += push_x
            points[i, 1] += push_y


@kernel
def _push_apart(points: Floats, cells: Ints, height: int, heads: Ints, following: Ints) -> None:
    """Compare each node with the earlier ones in the nine grid cells around it.

    A cell's nodes are a linked list, which starts in ``heads`` and goes on in ``following``.
    """
    for i in range(len(points)):
        for near in range(9):
            j = heads[cells[i] + (near // 3 - 1) * height + near % 3 - 1]
            while j >= 0:
                dx, dy = points[i, 0] - points[j, 0] + 1e-6, points[i, 1] - points[j, 1]
                square = dx * dx + dy * dy
                if square < 1:
                    push = 0.5 / np.sqrt(square) - 0.5
                    _move(points, i, j, push * dx, push * dy)
                j = following[j]
        following[i] = heads[cells[i]]
        heads[cells[i]] = i
