import pytest
from django.db.models import F

from battles.alphabet import plain
from battles.filters import Filter
from fleet.accounts.models import User
from fleet.accounts.services import user_named
from fleet.collection.factions.models import Faction

IN_ORDER = [
    *("100% Æther", "adam", "Ángel", "Bo", "Çelik", "Émile", "İpek", "Łukasz", "Øystein"),
    *("Straße", "Zoë", "ΟΔΥΣΣΕΥΣ", "Ёж", "Иван", "яков", "דָּוִד", "أحمد", "さくら", "李"),
]


@pytest.fixture
def factions(db):
    owner = User.objects.create(username="Émile")
    Faction.objects.bulk_create(Faction(owner=owner, name=name) for name in reversed(IN_ORDER))
    return Faction.objects.owned_by(owner)


def test_the_database_and_python_put_names_in_one_order(factions):
    assert [faction.name for faction in factions] == IN_ORDER
    assert sorted(set(IN_ORDER), key=plain) == IN_ORDER


def test_the_database_and_python_spell_every_letter_alike(factions):
    letters = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA1, 0x700), *range(0x1E00, 0x2070)]))
    names = [letters[start : start + 40] for start in range(0, len(letters), 40)]
    Faction.objects.bulk_create(Faction(owner=factions[0].owner, name=name) for name in names)
    spelt = dict(factions.values_list("name", F("name__plain")))
    assert spelt == {name: plain(name) for name in names + IN_ORDER}


def test_a_search_minds_neither_case_nor_accents(factions):
    sought = {
        **{"émile": "Émile", "EMILE": "Émile", "E\u0301mile": "Émile", "ıpek": "İpek"},
        **{"иван": "Иван", "еж": "Ёж", "οδυσ": "ΟΔΥΣΣΕΥΣ", "דוד": "דָּוִד", "احمد": "أحمد"},
        **{"luk": "Łukasz", "strasse": "Straße", "%": "100% Æther", "％": "100% Æther"},
    }
    for words, name in sought.items():
        assert [faction.name for faction in Filter({"q": words}).narrow(factions)] == [name]
    for words in ("_", "\\", "'"):
        assert not Filter({"q": words}).narrow(factions)


def test_a_username_is_found_in_any_case_but_keeps_its_accents(factions):
    assert user_named("éMILE").username == "Émile"
    assert user_named("Emile") is None
