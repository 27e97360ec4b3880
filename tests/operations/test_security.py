import pytest
from django.contrib.auth.models import User

from chat import counts, limits
from tests.standins.server import free_port


def test_the_deployment_checks_are_clean(migrated):
    assert "no issues" in migrated.manage("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.parametrize(
    ("public_url", "host", "is_secure"),
    [
        ("", "localhost", False),
        ("http://guide.test", "guide.test", False),
        ("https://guide.test", "guide.test", True),
        ("https://guide.test", "127.0.0.1", False),
    ],
)
def test_cookies_are_secure_where_https_is_served(
    db, client, settings, public_url, host, is_secure
):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public_url, ["*"]
    response = client.get("/admin/login/", headers={"Host": host})
    assert bool(response.cookies["csrftoken"]["secure"]) is is_secure


def test_a_plain_request_through_the_proxy_is_redirected(client, settings):
    settings.PUBLIC_URL = "https://testserver"
    response = client.get("/places/?q=a", headers={"X-Forwarded-Proto": "http"})
    assert (response.status_code, response.url) == (301, "https://testserver/places/?q=a")


@pytest.mark.parametrize(
    ("proxies", "forwarded_for", "address"),
    [
        (0, "198.51.100.1", "127.0.0.1"),
        (1, "198.51.100.1", "198.51.100.1"),
        (1, "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (2, "203.0.113.9, 198.51.100.1, 10.0.0.1", "198.51.100.1"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_name_the_address(settings, proxies, forwarded_for, address):
    settings.PROXY_COUNT = proxies
    assert limits.client_address("127.0.0.1", forwarded_for) == address


@pytest.fixture
def sign_in(db, client, settings, monkeypatch):
    settings.REDIS_URL = ""
    monkeypatch.setattr(counts, "_in_memory", {})
    monkeypatch.setattr(counts, "_window", lambda _seconds: 0)
    User.objects.create_user("staff", password="right", is_staff=True)

    def sign_in(password, address="192.0.2.1", username="staff"):
        form = {"username": username, "password": password}
        return client.post("/admin/login/", form, REMOTE_ADDR=address)

    return sign_in


def test_guessing_locks_out_the_guesser_alone(sign_in):
    assert {sign_in("right").status_code for _ in range(8)} == {302}
    refused = ["Too many attempts" in sign_in("wrong").text for _ in range(110)]
    assert refused.index(True) == 5
    assert "Too many attempts" in sign_in("right").text
    assert sign_in("right", "192.0.2.2").status_code == 302


def test_guessing_is_throttled_while_redis_is_down(sign_in, settings, request):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    counts._redis.cache_clear()
    request.addfinalizer(counts._redis.cache_clear)
    assert ["Too many attempts" in sign_in("wrong").text for _ in range(6)].index(True) == 5


def test_one_address_cannot_try_many_users(sign_in):
    refused = ["Too many attempts" in sign_in("x", username=f"user{n}").text for n in range(31)]
    assert refused.index(True) == 30
