import pytest

from battles import lore


def test_headings_start_below_the_section_and_skip_no_level():
    html = lore.as_html("## Origins\n\n##### The war\n\n## Today")
    assert [line[:3] for line in html.splitlines()] == ["<h3", "<h4", "<h3"]


def test_a_line_break_and_an_indent_stay_prose():
    assert lore.as_html("    We *came*\nback") == '<p dir="auto">We <em>came</em><br>\nback</p>\n'


@pytest.mark.parametrize(
    "text", ["<script>x</script>", "![x](http://example.com/x.png)", "[x](javascript:alert(1))"]
)
def test_nothing_runs_or_is_fetched(text):
    html = lore.as_html(text)
    assert not any(part in html for part in ("<script", "<img", 'href="javascript'))


def test_plain_words_have_no_marks():
    assert lore.as_plain("# Us\n\nWe **hold**\nthe [line](/x).") == "Us We hold the line."


def test_blocks_for_print_keep_headings_lists_and_emphasis():
    title, item = lore.as_blocks("# Us\n\n3. We **hold**")
    assert (title.heading, item.marker, item.indent) == (1, "3.", 1)
    assert item.lines == [[lore.Span("We "), lore.Span("hold", bold=True)]]


def test_emphasis_of_any_depth_is_read():
    assert lore.as_plain("*" * 900 + "deep" + "*" * 900) == "deep"
