from collections import Counter
from copy import deepcopy

import pytest

from battles.engine.core.dice import Dice, OutOfDice, ScriptedDice


def test_a_seed_gives_the_same_faces_on_every_python():
    # int(6 * x) + 1 over Random(7).random(), whose sequence Python guarantees.
    assert Dice(7).roll(8) == [2, 1, 4, 1, 4, 3, 1, 4]


def test_streams_of_one_seed_differ_from_each_other_and_from_the_next_seed():
    rolls = [tuple(dice.roll(20)) for dice in (Dice(1), Dice(1, 1), Dice(1, 2), Dice(2))]
    assert len(set(rolls)) == 4


def test_every_face_and_every_shuffle_comes_up_about_equally():
    dice = Dice(3)
    faces = Counter(dice.roll(6000))
    orders = Counter(tuple(dice.shuffled("abc")) for _ in range(6000))
    for counts in (faces, orders):
        assert len(counts) == 6
        assert all(900 < count < 1100 for count in counts.values())


def test_scripted_dice_show_their_faces_and_then_run_out():
    dice = ScriptedDice([6, 1])
    assert dice.roll(2) == [6, 1]
    with pytest.raises(OutOfDice):
        dice.d6()


@pytest.mark.parametrize("dice", [Dice(7), ScriptedDice([1, 2])])
def test_a_deep_copy_rolls_the_same_from_a_stream_of_its_own(dice):
    twin = deepcopy(dice)
    assert (twin.roll(2), twin.fraction()) == (dice.roll(2), dice.fraction())
