import pytest

from tests.runs import begin, started


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8765", 200),
        ("127.0.0.1:8765", 200),
        ("[::1]:8765", 200),
        ("Class.Example", 200),
        ("other.example", 400),
        ("localhost.other.example", 400),
        ("127.0.0.1.other.example", 400),
        ("[::1", 400),
    ],
)
def test_only_known_names_and_bare_addresses_are_served(tmp_path, host, status):
    with started(tmp_path, host_names=("class.example",)) as client:
        for path in ("/api/worlds", "/"):
            assert client.get(path, environ_overrides={"HTTP_HOST": host}).status_code == status


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ({"json": {}, "headers": {"Origin": "http://localhost"}}, 200),
        ({}, 200),  # curl -X POST
        ({"json": {}, "headers": {"Origin": "https://other.example"}}, 403),
        ({"json": {}, "headers": {"Origin": "null"}}, 403),
        ({"headers": {"Origin": "http://localhost:3000"}}, 415),
        ({"data": "{}", "content_type": "text/plain"}, 415),
        ({"data": {"action": "up"}}, 415),
    ],
)
def test_another_website_cannot_send_a_command(client, sent, status):
    url = begin(client)
    assert client.post(f"{url}/step", **sent).status_code == status
    assert client.get(url).json["steps"] == (status == 200)


def test_a_browser_that_asks_first_is_never_told_yes(client):
    asking = {"Origin": "http://localhost:3000", "Access-Control-Request-Method": "POST"}
    assert "Access-Control-Allow-Origin" not in client.options("/api/runs", headers=asking).headers


def test_pages_carry_a_policy_and_only_the_embed_may_be_framed(client):
    for path in ("/", "/nowhere", "/embed"):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert ("frame-ancestors 'self'" in policy) == (path != "/embed")


def test_another_websites_form_or_frame_cannot_replace_the_visitors_cookie(client):
    assert "Set-Cookie" not in client.post("/", headers={"Origin": "https://other.example"}).headers
    assert "Set-Cookie" not in client.get("/embed").headers
    assert "HttpOnly" in client.get("/").headers["Set-Cookie"]
