"""The immutable Network: nodes, edge types, label columns and features."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd

from netlab._basics import limits
from netlab._basics.arrays import Ints, Mask, Sparse
from netlab._basics.errors import NetlabError, counted, listing
from netlab._basics.fingerprint import NOT_CONTENT, digest
from netlab.graph import bipartite, provenance
from netlab.graph.direction import has_direction
from netlab.graph.edges import Edges
from netlab.graph.features import Features, encode
from netlab.graph.labels import UNKNOWN, LabelRules, Labels, as_column
from netlab.graph.leaking_edges import leaking_edges
from netlab.graph.leaks import Background, Leak, find_leaks, leak_remarks
from netlab.graph.measurements import cut_columns
from netlab.graph.originals import Originals

DEFAULT_EDGE_TYPE = "link"


def aligned(values: Any, ids: pd.Index) -> Any:
    """One value a node. A pandas Series whose index holds the ids is put in their order."""
    if isinstance(values, pd.Series) and not isinstance(values.index, pd.RangeIndex):
        by_id = values.set_axis(values.index.astype(str))
        if by_id.index.is_unique and by_id.index.isin(ids).all():
            return by_id.reindex(ids, fill_value=False if by_id.dtype == bool else None)
    return values


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """A network to classify: nodes, edges of one or more types, labels and features.

    It is immutable. Get one from ``netlab.load`` or a ``from_`` method. ``len`` gives the number of
    nodes.

    Attributes:
        ids: each node's id, as text. Every other array over the nodes is in this order.
        edges: the edges of each type, by the type's name.
        label_columns: every column that could be the label, by name.
        label: the name of the column to predict, or None if that is still to be chosen.
        attributes: the node table without its ids and names: numbers, or text with NaN for blanks.
        feature_columns: the attributes that become features, unless they are the label or
            give it away.
        content: features that came as a matrix.
        names: what to call the nodes on screen, or None if that is their ids.
        default_edges: the edge types to use when none is chosen. Empty means all.
        notes: what the reader guessed, merged or dropped. ``remarks`` has these and more.
        originals: what else it takes to write the node table as it was read.
        background: what the guard against leaks needs to know about how it was made.
        label_rules: what the caller said about label cells, which holds for known labels too.
        read_from: the files on disk that it was made from, which saving will not replace.

    Examples:
        >>> import netlab
        >>> network = netlab.load("karate")
        >>> network
        <Network of 34 nodes; edges {link: 78}; label 'club'>
        >>> network.layers()["link"].shape
        (34, 34)
    """

    ids: pd.Index
    edges: Mapping[str, Edges]
    label_columns: Mapping[str, Labels] = field(default_factory=dict)
    label: str | None = None
    attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    feature_columns: tuple[str, ...] = ()
    content: Features | None = None
    names: pd.Index | None = None
    default_edges: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    originals: Originals = field(default_factory=Originals)
    background: Background = field(default_factory=Background)
    label_rules: LabelRules = field(default_factory=LabelRules)
    read_from: tuple[Path, ...] = field(default=(), metadata=NOT_CONTENT)

    def __post_init__(self) -> None:
        limits.require_at_most(len(self), limits.NODES, "nodes")
        limits.require_at_most(sum(map(len, self.edges.values())), limits.EDGES, "edges")
        if len(self) == 0:
            raise NetlabError("The network has no nodes.")
        if self.label is not None and self.label not in self.label_columns:
            raise NetlabError(f"{self.label!r} is not a label column. {self._label_choice()}")
        if self.label is not None and (question := self.labels.question):
            raise copy(question)  # The one that is kept would hold on to every traceback.
        sizes = [("labels", len(labels.codes)) for labels in self.label_columns.values()]
        sizes += [("rows of edges", edges.adjacency.shape[0]) for edges in self.edges.values()]
        if self.content is not None:
            sizes.append(("rows of features", self.content.values.shape[0]))
        for what, size in sizes:
            if size != len(self):
                raise NetlabError(f"There are {size:,} {what} for {counted(len(self), 'node')}.")
        provenance.remember(self.read_from)

    @classmethod
    def from_scipy(
        cls,
        adjacency: Any,
        labels: Any,
        features: Any = None,
        *,
        ids: Any = None,
        directed: bool | None = None,
        two_kinds: bool | None = None,
    ) -> Self:
        """Make a network from matrices.

        Args:
            adjacency: a matrix of weights of shape (nodes, nodes), sparse or dense, or a dict of
                such matrices by edge type.
            labels: each node's label, with None or NaN where it is unknown. If there is neither,
                -1 beside 0, 1, ... means unknown. The shape is (nodes,) or (nodes, 1).
            features: a matrix of shape (nodes, features), sparse or dense. All of it is used.
            ids: each node's id. By default they are "0", "1", ...
            directed: whether a row links to a column, rather than the two being joined. By default
                it does, unless the matrix is symmetric or triangular.
            two_kinds: whether the side of a bipartite graph that has no label is of another kind,
                and is not to be predicted. By default it is, if that cannot be chance.

        Returns:
            The network, whose label column is called ``label``.

        Raises:
            NetlabError: if the sizes differ, an id repeats, a weight is negative or not finite,
                or the labels are measurements.

        Examples:
            >>> Network.from_scipy([[0, 1, 0], [1, 0, 1], [0, 1, 0]], ["x", None, "y"])
            <Network of 3 nodes; edges {link: 2}; label 'label'>
        """
        matrices = adjacency if isinstance(adjacency, dict) else {DEFAULT_EDGE_TYPE: adjacency}
        labels = as_column(labels)
        index = pd.Index(range(len(labels)) if ids is None else ids).astype(str)
        if ids is not None and index.has_duplicates:
            raise NetlabError(f"Some ids repeat: {listing(index[index.duplicated()].unique())}.")
        if ids is not None:
            labels = aligned(labels, index)
        content = None if features is None else Features.from_matrix(features)
        return cls(
            ids=index,
            edges={
                name: Edges.from_matrix(matrix, directed=directed)
                for name, matrix in matrices.items()
            },
            label_columns={"label": Labels.from_array(labels)},
            label="label",
            content=content,
            background=Background(insisted=content.names if content else (), two_kinds=two_kinds),
        )

    @staticmethod
    def from_networkx(graph: Any, label: str | None = None, **options: Any) -> "Network":
        """Make a network from a networkx graph, by the rules for graph files.

        Args:
            graph: a graph of any networkx class. Its nodes' attributes become features.
            label: the node attribute to predict. By default it is guessed.
            options: the reading options, as for ``netlab.load``.

        Returns:
            The network, with the graph's nodes in their order and their ids as text.

        Raises:
            NetlabError: if two nodes have the same id as text, or an option does not fit the graph.

        Examples:
            >>> import networkx as nx
            >>> Network.from_networkx(nx.karate_club_graph(), "club")
            <Network of 34 nodes; edges {link: 78}; label 'club'>
        """
        from netlab.io import objects  # The readers are built on this module.

        return objects.from_networkx(graph, label=label, **options)

    @staticmethod
    def from_pandas(
        nodes: pd.DataFrame,
        edges: pd.DataFrame | None = None,
        label: str | None = None,
        **options: Any,
    ) -> "Network":
        """Make a network from data frames, by the rules for node and edge tables.

        Args:
            nodes: a row for each node, with its id in a column or in the index.
            edges: a row for each edge, with its source and target, and perhaps a weight and a type.
            label: the column of ``nodes`` to predict. By default it is guessed.
            options: the reading options, as for ``netlab.load``.

        Returns:
            The network, with its nodes in the order of ``nodes``.

        Raises:
            NetlabError: if the tables do not fit together, or a named column is missing.

        Examples:
            >>> nodes = pd.DataFrame({"id": ["a", "b", "c"], "team": ["x", None, "y"]})
            >>> edges = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]})
            >>> Network.from_pandas(nodes, edges, "team")
            <Network of 3 nodes; edges {link: 2}; label 'team'>
        """
        from netlab.io import objects  # The readers are built on this module.

        return objects.from_pandas(nodes, edges, label=label, **options)

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        edges = ", ".join(f"{name}: {len(edges):,}" for name, edges in self.edges.items())
        return f"<Network of {counted(len(self), 'node')}; edges {{{edges}}}; label {self.label!r}>"

    @property
    def labels(self) -> Labels:
        """The chosen label column: its ``classes``, and each node's position among them in ``codes``.

        Raises:
            NetlabError: if no label column is chosen.
        """
        if self.label is None:
            raise NetlabError(f"No label column is chosen. {self._label_choice()}")
        return self.label_columns[self.label]

    @property
    def classes(self) -> tuple[Any, ...]:
        """The classes of the chosen label column, sorted."""
        return self.labels.classes

    @property
    def labelled(self) -> Mask:
        """A boolean array of shape (nodes,) that marks the nodes that have a label."""
        return self.labels.codes != UNKNOWN

    @cached_property
    def other_kind(self) -> Mask:
        """A boolean array that marks the nodes that the label does not apply to.

        Among users and films with the label gender, those are the films. They carry evidence, and
        are never predicted, ranked or suggested.
        """
        return self._kinds.other

    @cached_property
    def _kinds(self) -> bipartite.Kinds:
        return bipartite.find_kinds(self)

    @cached_property
    def leaks(self) -> dict[str, Leak]:
        """The columns that give the label away or mark a split, each with the reason."""
        labels = self.labels if self.label else None
        leaks = find_leaks(self.attributes, self.content, self.label, labels, self.background)
        cut = cut_columns(self.attributes, labels.classes, labels.codes) if labels else []
        return leaks | {name: Leak.CODE for name in cut if name != self.label}

    @property
    def withheld(self) -> dict[str, Leak]:
        """The ``leaks`` that the caller did not insist on. No feature or edge is made from them."""
        insisted = set(self.background.insisted)
        return {name: leak for name, leak in self.leaks.items() if name not in insisted}

    @cached_property
    def columns_in_use(self) -> tuple[str, ...]:
        """The feature columns, without the label and those that are ``withheld``."""
        left_out = {self.label, *self.withheld}
        return tuple(name for name in self.feature_columns if name not in left_out)

    @cached_property
    def features(self) -> Features | None:
        """All the features, or None if there are none. The label is never among them.

        Their ``values`` are a sparse matrix of shape (nodes, features), with columns in ``names``.
        """
        parts = [encode(self.attributes[name]) for name in self.columns_in_use]
        if self.content is not None:
            parts.append(self.content.without(self.withheld))
        return Features.join(parts)

    @property
    def remarks(self) -> tuple[str, ...]:
        """Everything that was guessed, merged or dropped in reading this network."""
        of_edges = [
            f"Edge type {name!r}: {remark}"
            for name, edges in self.edges.items()
            for remark in edges.remarks
        ]
        offered = (*self.feature_columns, *(self.content.names if self.content else ()))
        of_features = leak_remarks(self.leaks, offered, self.background.insisted)
        return (
            *self.notes,
            *of_features,
            *self._remarks_on_labels(),
            *bipartite.remarks(self, self._kinds),
            *of_edges,
        )

    def _remarks_on_labels(self) -> list[str]:
        remarks = list(self.labels.remarks) if self.label else []
        columns = [self.labels] if self.label else self.label_columns.values()
        found = {marker for labels in columns for marker in labels.markers}
        if absent := [marker for marker in self.label_rules.unknown if marker not in found]:
            remarks.append(f"No label is {listing(absent)}, which the unknown setting names")
        return remarks

    def find_column(self, name: str) -> str | None:
        """Find one of the ``attributes`` by its name, in any letter case.

        Args:
            name: the name to look for.

        Returns:
            The name as the node table spells it, or None if it has no such column.

        Examples:
            >>> import netlab
            >>> netlab.load("aarhus").find_column("ROLE")
            'role'
        """
        return {own.casefold(): own for own in self.attributes}.get(name.strip().casefold())

    def name_of(self, node: int) -> str:
        """Say what to call a node on screen.

        Args:
            node: the node's position.

        Returns:
            Its name, or its id if it has none.

        Examples:
            >>> import netlab
            >>> netlab.load("karate").name_of(33)
            '33'
        """
        name = None if self.names is None else self.names[node]
        return name if isinstance(name, str) and name else str(self.ids[node])

    def identify(self, nodes: Ints) -> pd.DataFrame:
        """Start a table about some nodes.

        Args:
            nodes: the nodes' positions.

        Returns:
            A row for each, with its ``id``, and its ``name`` if the nodes have names.

        Examples:
            >>> import netlab
            >>> netlab.load("karate").identify([0, 33])["id"].tolist()
            ['0', '33']
        """
        columns = {"id": self.ids} if self.names is None else {"id": self.ids, "name": self.names}
        return pd.DataFrame({title: values[nodes] for title, values in columns.items()})

    def with_label(self, column: str | None) -> "Network":
        """Choose another label column.

        Args:
            column: one of ``label_columns``. None keeps the present one.

        Returns:
            The same network, with that column as its label, and without any edge type that
            would give it away.

        Raises:
            NetlabError: if the column is not a label column, or needs a reading option first, as
                one with measurements does.

        Examples:
            >>> import netlab
            >>> netlab.load("aarhus").with_label("role").label
            'role'
        """
        if column in (None, self.label):
            return self
        return without_leaking_edges(replace(self, label=column), self)

    def with_default_edges(self, edge_types: Sequence[str]) -> Self:
        """Choose the edge types to use when an experiment names none.

        Args:
            edge_types: names from ``edges``. An empty list keeps the present ones.

        Returns:
            The same network, with those as its ``default_edges``.

        Raises:
            NetlabError: if the network has no such edge type.

        Examples:
            >>> import netlab
            >>> list(netlab.load("aarhus").with_default_edges(["lunch"]).layers())
            ['lunch']
        """
        chosen = tuple(self.layers(edge_types))
        return self if chosen == tuple(self.layers()) else replace(self, default_edges=chosen)

    def layers(self, edge_types: Sequence[str] = ()) -> dict[str, Sparse]:
        """Get the adjacency matrices of some edge types.

        Args:
            edge_types: names from ``edges``. By default they are the network's default ones.

        Returns:
            A sparse matrix of shape (nodes, nodes) for each type, by its name. It is symmetric,
            but for ``out:TYPE`` and ``in:TYPE``, where a row lists the nodes that its node hears.

        Raises:
            NetlabError: if the network has no such edge type.

        Examples:
            >>> import netlab
            >>> list(netlab.load("citations").layers())
            ['cites']
        """
        names = edge_types or self.default_edges or tuple(self.edges)
        if absent := [name for name in names if name not in self.edges]:
            raise NetlabError(
                f"There is no edge type {listing(absent)}. The network has {listing(self.edges)}."
            )
        return {name: self.edges[name].adjacency for name in names}

    @cached_property
    def directed_types(self) -> tuple[str, ...]:
        """The edge types whose direction has a meaning.

        Unless a file or an option says, those are the ones that do not list every pair both ways,
        nor every pair once with its ends in the order of their ids or rows.
        """
        return tuple(name for name, edges in self.edges.items() if has_direction(edges, self.ids))

    def origin_of(self, edge_type: str) -> str:
        """Say whose links an edge type holds.

        Args:
            edge_type: a name from ``edges``.

        Returns:
            ``TYPE`` for ``out:TYPE`` and ``in:TYPE``, and for any other its own name.

        Examples:
            >>> import netlab
            >>> netlab.load("citations", default_edges="in:cites").origin_of("in:cites")
            'cites'
        """
        side = self.edges[edge_type].side
        return side.edge_type if side else edge_type

    @property
    def nbytes(self) -> int:
        """About how many bytes of memory the network holds."""
        cells = len(self) * (4 + self.attributes.shape[1])
        if self.content:
            cells += self.content.values.nnz
        of_edges = sum(edges.nbytes for edges in self.edges.values())
        return 16 * cells + self.originals.nbytes + of_edges

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that it holds but ``read_from``, for keying caches and resuming studies."""
        return digest(self)

    def _label_choice(self) -> str:
        if not self.label_columns:
            return "The network has none: give some nodes a class in a column of the node table."
        return f"Choose one of {listing(self.label_columns, most=40)} as the label."


def without_leaking_edges(network: Network, earlier: Network) -> Network:
    """The network, less its ``leaking_edges``. Its edge types were derived from ``earlier``."""
    if not (leaking := leaking_edges(network, earlier)):
        return network
    kept = {name: edges for name, edges in network.edges.items() if name not in leaking}
    return replace(
        network,
        edges=kept or {DEFAULT_EDGE_TYPE: Edges.from_pairs([], [], nodes=len(network))},
        default_edges=tuple(name for name in network.default_edges if name in kept),
        notes=(*network.notes, *leaking.values()),
    )
