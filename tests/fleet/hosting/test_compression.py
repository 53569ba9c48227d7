import gzip

from django.urls import reverse

GZIP = {"Accept-Encoding": "gzip"}


def test_pages_are_compressed_to_lengths_that_give_no_token_away(visit):
    client = visit()
    replies = [client.get("/accounts/login/", headers=GZIP) for _ in range(3)]
    for reply in replies:
        assert b"csrfmiddlewaretoken" in gzip.decompress(reply.content)
        assert reply.content[3] == gzip.FNAME  # The padding.
        assert "Accept-Encoding" in reply["Vary"]
    assert "Content-Encoding" not in client.get("/accounts/login/")


def test_json_and_csv_are_compressed_and_what_is_packed_already_is_not(api, visit, owner, fleet):
    def encoding(client, url):
        reply = client.get(url, headers=GZIP)
        assert reply.status_code == 200
        return reply.get("Content-Encoding")

    def export(form):
        return reverse("exchange:export", args=[fleet.pk, form])

    assert encoding(api(owner), f"/api/v1/fleets/{fleet.pk}/") == "gzip"
    assert encoding(visit(owner), export("csv")) == "gzip"
    assert encoding(visit(owner), export("xlsx")) is None
    assert encoding(visit(owner), f"/cards/fleets/{fleet.pk}/1.png") is None


def test_a_static_file_that_has_not_changed_is_still_a_304(visit):
    tag = visit().get("/static/site/theme.css", headers=GZIP)["ETag"]
    again = visit().get("/static/site/theme.css", headers={**GZIP, "If-None-Match": tag})
    assert again.status_code == 304
