"""Names that read alike are one name."""

import pytest
from django.core.exceptions import ValidationError

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.accounts.services import find_or_create_user, find_user
from tests.conftest import PASSWORD
from tests.fleet.accounts.test_signing_in import sign_up, signs_in


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Émile", "émile"),
        ("Вера", "ВЕРА"),
        ("Straße", "STRASSE"),
        ("ace", "ａｃｅ"),
        ("ace", "\u0430\u0441\u0435"),
        ("Bob", "\u0412ob"),
        ("Ivan", "\u0406van"),
        ("Zoë", "Zo\u0451"),
    ],
)
def test_a_name_that_reads_like_a_taken_one_is_refused(visit, taken, wanted):
    User.objects.create_user(taken)
    assert "username" in sign_up(visit(), wanted).context["form"].errors
    with pytest.raises(ValidationError, match="reads like"):
        User(username=wanted).clean()


def test_names_that_read_differently_are_free(db):
    names = ["Emile", "Émile", "Ian", "lan", "pilot1", "pilot10", "Вера", "Лера", "ハヤブサ"]
    assert [find_or_create_user(username=name).username for name in names] == names
    with pytest.raises(BadInput, match="reads like “Ian”"):
        find_or_create_user(username="I\u0430n")


def test_any_letter_case_signs_in_and_twins_from_before_keep_their_accounts(visit):
    first = User.objects.create_user("Émile", password=PASSWORD)
    assert signs_in(visit(), "éMILE", PASSWORD)
    second = User.objects.create_user("émile", password="another-long-phrase")
    second.clean()
    assert (find_user("Émile"), find_user("émile")) == (first, second)
    assert signs_in(visit(), "émile", "another-long-phrase")
