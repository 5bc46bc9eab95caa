"""What a practitioner would try first: LightGBM on neighbourhood aggregates, and two graph networks.

Nothing is tuned. Each sees only the known labels, and the graph networks stop early on a fifth of them.
"""

from collections.abc import Callable

import lightgbm
import numpy as np
import torch
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from torch import nn

from netlab import Network
from netlab._basics.arrays import Floats, Mask, Sparse
from netlab.graph.task import combined

_WIDTH = 64
_EPOCHS = 200
_PATIENCE = 40


def boosted(network: Network, known: Mask) -> Floats:
    """LightGBM on the features, their means over one and two hops, degree and PageRank."""
    mean = _mean(_graph(network))
    own = _inputs(network)
    if own.shape[1] > 128:
        own = TruncatedSVD(128, random_state=0).fit_transform(own)
    table = np.column_stack([own, mean @ own, mean @ (mean @ own), _position(network)])
    model = lightgbm.LGBMClassifier(random_state=0, verbose=-1, n_jobs=1)
    model.fit(table[known], network.labels.codes[known])
    probabilities = np.zeros((len(network), len(network.classes)))
    probabilities[:, model.classes_] = model.predict_proba(table)
    return probabilities


def gcn(network: Network, known: Mask) -> Floats:
    """Two layers of graph convolution (Kipf and Welling 2017)."""
    graph = _graph(network) + sparse.eye_array(len(network))
    scale = sparse.diags_array(graph.sum(axis=1) ** -0.5)
    spread = _tensor(scale @ graph @ scale)
    inputs = torch.tensor(_inputs(network), dtype=torch.float32)
    torch.manual_seed(0)
    first = nn.Linear(inputs.shape[1], _WIDTH)
    last = nn.Sequential(nn.Dropout(), nn.Linear(_WIDTH, len(network.classes)))

    def forward() -> torch.Tensor:
        return spread @ last((spread @ first(inputs)).relu())

    return _trained(nn.ModuleList([first, last]), forward, network, known)


def sage(network: Network, known: Mask) -> Floats:
    """Three layers of GraphSAGE (Hamilton, Ying and Leskovec 2017), each added to its input."""
    mean = _tensor(_mean(_graph(network)))
    inputs = torch.tensor(_inputs(network), dtype=torch.float32)
    torch.manual_seed(0)
    first = nn.Linear(inputs.shape[1], _WIDTH)
    layers = [
        nn.Sequential(
            nn.LayerNorm(2 * _WIDTH), nn.Linear(2 * _WIDTH, _WIDTH), nn.ReLU(), nn.Dropout(0.3)
        )
        for _ in range(3)
    ]
    last = nn.Linear(_WIDTH, len(network.classes))

    def forward() -> torch.Tensor:
        state = first(inputs).relu()
        for layer in layers:
            state = state + layer(torch.cat([state, mean @ state], dim=1))
        return last(state)

    return _trained(nn.ModuleList([first, *layers, last]), forward, network, known)


def _trained(
    model: nn.Module, forward: Callable[[], torch.Tensor], network: Network, known: Mask
) -> Floats:
    """The probabilities from the epoch with the least loss on the labels that were kept back."""
    labels = torch.tensor(network.labels.codes, dtype=torch.long)
    nodes = np.random.default_rng(0).permutation(np.flatnonzero(known))
    kept_back, taught = np.split(nodes, [len(nodes) // 5])
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=5e-4)
    least, best_epoch = np.inf, 0
    for epoch in range(_EPOCHS):
        model.train()
        optimiser.zero_grad()
        nn.functional.cross_entropy(forward()[taught], labels[taught]).backward()
        optimiser.step()
        model.eval()
        with torch.no_grad():
            scores = forward()
        if (
            loss := float(nn.functional.cross_entropy(scores[kept_back], labels[kept_back]))
        ) < least:
            least, best_epoch, best = loss, epoch, scores
        elif epoch > best_epoch + _PATIENCE:
            break
    return best.softmax(dim=1).numpy()


def _inputs(network: Network) -> Floats:
    """The features. A network with none gets its position and its adjacency's main components."""
    if network.features:
        return network.features.scaled.toarray()
    components = TruncatedSVD(_WIDTH, random_state=0).fit_transform(_graph(network))
    inputs = np.column_stack([components, _position(network)])
    return (inputs - inputs.mean(axis=0)) / (inputs.std(axis=0) + 1e-9)


def _position(network: Network) -> Floats:
    graph = _graph(network)
    towards = _mean(graph).T
    rank = np.ones(len(network))
    for _ in range(30):
        rank = 0.15 + 0.85 * (towards @ rank)
    return np.log1p(np.column_stack([graph.sum(axis=1), rank]))


def _graph(network: Network) -> Sparse:
    return (combined(network.layers(), len(network)) > 0).astype(float)


def _mean(graph: Sparse) -> Sparse:
    return sparse.diags_array(1 / np.maximum(graph.sum(axis=1), 1)) @ graph


def _tensor(matrix: Sparse) -> torch.Tensor:
    entries = sparse.coo_array(matrix, dtype=np.float32)
    places = np.array(entries.coords)
    return torch.sparse_coo_tensor(
        places, entries.data, entries.shape, check_invariants=True
    ).coalesce()
