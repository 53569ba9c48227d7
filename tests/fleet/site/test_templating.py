"""The short cuts must write what Django would."""

from collections import defaultdict
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Engine
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import mark_safe


class Thing:
    text, number, nothing = "<b>'&\"", 1234567, None

    def __str__(self):
        return "<thing>"

    def itself(self):
        return self

    def delete(self):
        raise AssertionError

    delete.alters_data = True

    @property
    def lost(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        return self.misspelt


VALUES = {
    "thing": Thing(),
    "kind": Thing,
    "lazy": SimpleLazyObject(Thing),
    "plain": {"items": "<a key>", "thing": Thing(), "call": lambda: "<called>"},
    "counts": defaultdict(int),
    "row": SimpleNamespace(cells=[Thing()], safe=mark_safe("<i>"), share=0.5, yes=True),
    "moment": datetime(2030, 1, 2, tzinfo=UTC),
}
LOOKUPS = """
    thing thing.text thing.number thing.nothing thing.nothing.more thing.absent thing.itself.text
    thing.delete thing.lost thing.text.upper thing.text.0 kind.text lazy lazy.text plain.items
    plain.keys plain.thing.text plain.call counts.any row.cells.0.text row.safe row.share row.yes
    moment moment.year absent absent.more request True 7 'word' thing.text|upper
    thing.absent|default:thing.text
""".split()  # noqa: SIM905


def rendered(source, loader):
    sources = [("django.template.loaders.locmem.Loader", {"page.html": source})]
    return Engine(loaders=[(loader, sources)]).get_template("page.html").render(Context(VALUES))


@pytest.mark.parametrize(
    "use",
    [
        "{{ X }}",
        "{% autoescape off %}{{ X }}{% endautoescape %}",
        "{% if X %}yes{% elif X is None %}none{% endif %}",
    ],
)
def test_each_kind_of_value_comes_out_as_it_would_from_django(use):
    source = "|".join(use.replace("X", lookup) for lookup in LOOKUPS)
    ours = rendered(source, "fleet.site.templating.Loader")
    assert ours == rendered(source, "django.template.loaders.cached.Loader")


def test_a_fault_in_a_property_is_not_hidden():
    with pytest.raises(AttributeError, match="misspelt"):
        rendered("{{ thing.broken }}", "fleet.site.templating.Loader")


def test_only_the_templates_own_indentation_is_dropped():
    source = "<p>\n    {{ row.gap|default:'a  b' }}\n  </p>"
    assert rendered(source, "fleet.site.templating.Loader") == "<p>\na  b\n</p>"
