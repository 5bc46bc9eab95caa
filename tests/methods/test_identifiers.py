import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from netlab.methods.identifiers import tf_idf


def test_tf_idf_is_that_of_scikit_learn():
    counts = sparse.csr_array([[3.0, 0, 1, 0], [2, 0, 0, 0], [0, 0, 0, 0], [4, 1, 0, 0]])
    expected = TfidfTransformer().fit_transform(counts)
    assert tf_idf(counts).toarray() == pytest.approx(expected.toarray())
