import pickle

import pytest
from django import forms

from battles.engine.core.errors import BadInput, Problem
from battles.engine.core.fields import Field
from battles.engine.core.fleetfile import read_values
from battles.forms import cleaned, refusals_in


class Game(forms.Form):
    winner = forms.CharField(label="Who won")
    revision = forms.IntegerField(required=False, widget=forms.HiddenInput)


def test_programs_get_the_key_and_people_do_not():
    error = pickle.loads(pickle.dumps(BadInput("a game needs two entries.", field="b")))
    assert error.problems == error.args == ("b: a game needs two entries.",)
    assert error.sentences == ("A game needs two entries.",)


def test_a_refusal_goes_to_its_field_only_if_the_form_shows_it():
    form = Game({"winner": "me"})
    with refusals_in(form):
        raise BadInput(
            Problem("not this one.", "winner"), Problem("too old.", "revision"), "winner: a fleet."
        )
    assert form.errors == {"winner": ["Not this one."], "__all__": ["Too old.", "winner: a fleet."]}


def test_an_option_is_named_by_its_label():
    with pytest.raises(BadInput) as refusal:
        read_values(
            {"ftl": 9},
            [Field(key="ftl", label="Jump charge", kind="number", default=0, low=0, high=5)],
            "options",
        )
    assert refusal.value.problems == ("options.ftl: “9” is outside 0 to 5.",)
    assert refusal.value.sentences == ("Jump charge: “9” is outside 0 to 5.",)


def test_a_small_forms_faults_become_bad_input():
    with pytest.raises(BadInput) as refusal:
        cleaned(Game({}))
    assert refusal.value.sentences == ("Who won: This field is required.",)
