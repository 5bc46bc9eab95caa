"""What each setting means. The tooltips, ``--help`` and the manual all take these words.

They stand apart from ``settings.py`` so that ``--help`` need not wait for pydantic.
"""

GROUPS = {
    "Data": {
        "label": "The column to predict.",
        "edges": "The edge types to use. Their weights add up.",
        "derive": "Edge types to derive and score, without using them.",
        "choose_edges": "Choose the edge types from the known labels: cv cross-validates the "
        "method, and a_e, a_n, loo and search go by a score.",
    },
    "Method": {
        "method": "The method, such as auto, wvrn-rl, nlb-ic or ica.",
        "lc": "The local classifier, which gives each unknown node its first estimate.",
        "evidence": "Multiply every estimate by what the local classifier says, since inference "
        "soon forgets its start.",
        "cmn": "Class mass normalisation: rescale the classes so that their predicted totals "
        "match the prior.",
        "similarity": "How cdRN compares a neighbourhood with a class's typical one.",
        "aggregate": "How the neighbours' classes are summed up for a classifier that learns.",
        "iterations": "The most steps of inference. For minimum cuts, the number of cuts.",
        "damping": "The share of its old estimate that a node keeps at the first step of "
        "relaxation.",
        "decay": "How fast relaxation cools: each step multiplies the weight of new estimates by this.",
        "burn_in": "The sweeps of Gibbs sampling that are made before any is counted.",
        "chains": "The number of independent chains in Gibbs sampling.",
    },
    "Selection": {
        "feature_selection": "How features are ranked: by minimum redundancy and maximum "
        "relevance (mRMR), a fast correlation-based filter (FCBF), or recursive elimination with a "
        "linear support vector machine (SVM-RFE).",
        "feature_share": "The share of the features to keep, for a method that reads them.",
        "node_selection": "How nodes are ranked: by the share of their known neighbours that are "
        "like them, by degree, or by mRMR on their links.",
        "node_threshold": "A node loses its edges if its score is below this. By degree or mRMR, "
        "that is about the share of nodes that lose theirs.",
        "tune": "Choose the feature share and the node threshold by cross-validation on the known "
        "labels.",
    },
    "Experiment": {
        "split": "Which labels are hidden: random ones, or a snowball, which is one connected "
        "patch of each large component.",
        "ratio": "The share of each class's labels that the method sees. The rest are the test.",
        "protocol": "The NetKit paper's protocol leaves out nodes with no edge, and does not score "
        "those with no path to a known label.",
        "run": "Which of a study's splits to use, counted from 0.",
        "runs": "The number of splits in a study.",
        "content_noise": "The chance that a feature is flipped or swapped, for a method that reads "
        "them.",
        "link_noise": "New edges between nodes of different classes, as a share of each type's "
        "edges.",
        "label_noise": "The share of known labels that are made wrong.",
        "typed": "Labels given by hand, as id=class. With nothing after the sign, one is hidden.",
        "seed": "Fixes the split, the noise, and any random order or sample.",
    },
}

DESCRIPTIONS = {name: text for group in GROUPS.values() for name, text in group.items()}
