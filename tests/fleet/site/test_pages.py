def test_healthz_answers_when_the_database_does(visit):
    assert visit().get("/healthz").status_code == 200


def test_pages_forbid_inline_scripts_and_other_hosts(visit):
    policy = visit().get("/accounts/signup/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
