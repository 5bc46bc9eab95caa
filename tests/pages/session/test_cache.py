from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import netlab
from netlab.experiment.trial import prepare
from netlab.graph.derived import with_derived
from netlab.settings import Settings
from pages.ui.session.cache import remembered


def known_count(trial, progress=None):
    return [len(trial.task.known)]


def test_networks_that_differ_only_in_their_remarks_share_nothing():
    plain = netlab.load("karate")
    secret = replace(plain, notes=("skipped the title 'Merger list'",))
    derived = [remembered(with_derived, each, "to-same:link") for each in (secret, plain)]
    assert [each.notes for each in derived] == [secret.notes, plain.notes]


def test_a_value_from_the_cache_is_a_key_for_all_that_made_it():
    network = netlab.load("karate")
    few, many = (remembered(prepare, network, Settings(ratio=ratio)) for ratio in (0.1, 0.5))
    assert remembered(known_count, few) < remembered(known_count, many)
    assert remembered(known_count, few, progress=print) is remembered(known_count, few)


@pytest.mark.parametrize(
    "call",
    [
        (lambda: 1,),
        (partial(known_count, None),),
        (known_count, np.zeros(3)),
        (known_count, prepare(netlab.load("karate"), Settings())),
    ],
)
def test_what_a_key_could_miss_is_refused(call):
    with pytest.raises(TypeError, match="key"):
        remembered(*call)
