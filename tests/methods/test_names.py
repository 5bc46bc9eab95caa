"""What the registry declares about a method is what the method does."""

import pytest

import netlab
from netlab.analysis import findings
from netlab.methods import names
from netlab.settings import Settings

OTHER_VALUES = {
    "lc": "uniform",
    "evidence": True,
    "similarity": "l1",
    "aggregate": "mode",
    "iterations": 3,
    "damping": 0.5,
    "decay": 0.5,
    "burn_in": 7,
    "chains": 2,
}


def state_of(part):
    """A method's classes and fields, all the way down."""
    if not hasattr(part, "__dict__") or callable(part):
        return part
    return type(part), {name: state_of(value) for name, value in vars(part).items()}


@pytest.mark.parametrize("method", names.METHODS)
def test_a_method_changes_with_just_the_parameters_that_it_declares(method):
    def built(**settings):
        return state_of(names.build_base_method(Settings(method=method, **settings)))

    defaults = names.entry(method).defaults
    changing = {name for name in names.PARAMETERS if built(**{name: OTHER_VALUES[name]}) != built()}
    assert changing == set(defaults)
    assert built(**defaults) == built()


@pytest.mark.parametrize("method", names.METHODS)
def test_a_method_is_refused_without_features_just_if_it_declares_the_need(method):
    try:
        netlab.classify(netlab.load("dozen"), method, ratio=0.5)
        refused = False
    except netlab.NetlabError:
        refused = True
    assert refused == names.entry(method).needs_features


def test_a_setting_that_the_method_does_not_declare_gets_a_remark():
    result = netlab.classify(
        netlab.load("karate"), "wvrn-ic", damping=0.5, iterations=5, decay=0.99
    )
    assert result.remarks == ("This method has no use for 'damping'",)


def test_three_names_are_the_method_of_that_name():
    network = netlab.load("karate")
    result = netlab.classify(network, ("prior", "cdrn", "ic"), ratio=0.3)
    assert result.trial.settings.changed() == {"method": "cdrn-ic", "lc": "prior", "ratio": 0.3}
    assert "cdRN-IC gets" in findings.outcome(result)
    again = netlab.classify(network, **dict(result.trial.settings))
    assert (again.probabilities == result.probabilities).all()


def test_a_method_that_is_given_as_an_object_is_not_called_auto():
    result = netlab.classify(netlab.load("karate"), netlab.assemble(), ratio=0.3)
    assert result.trial.settings.method == "custom"
    assert "your method gets" in findings.outcome(result)
