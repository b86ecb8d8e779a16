import re
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.notices import push, requesting
from apps.notices.models import Device, Push
from tests.support.factories import UserFactory
from tests.support.games import MONDAY, do, sweep, url, voyage
from tests.support.stand_ins import HANG, Subscriber, stand_in


def deliver(**later):
    now = timezone.now() + timedelta(**later)
    while push.deliver_next(now=now):
        pass


def subscribe(visitor, subscription):
    token = visitor.open("/accounts/notices/").value("csrfmiddlewaretoken")
    return visitor.client.post("/devices/", subscription | {"csrfmiddlewaretoken": token}).json()


@pytest.fixture
def service(settings):
    settings.PUSH_SERVICES = r"http://127\.0\.0\.1:\d+"
    with stand_in((201, "", {})) as server:
        yield server


@pytest.fixture
def game(cast, time_machine):
    time_machine.move_to(MONDAY, tick=False)
    return voyage(cast, title="𝒮" * 80)


@pytest.fixture
def phone(service, game, cast, visit):
    phone = Subscriber(service)
    phone.owner = visit(cast.ada)
    assert subscribe(phone.owner, phone.subscription) == {}
    return phone


def mention(game):
    do(game, "s2", "chat", text="Secret words, @ada")


def test_a_deadline_sends_a_push_that_decrypts_and_leads_to_the_form(
    game, service, phone, time_machine
):
    time_machine.move_to(game.wake_at, tick=False)
    sweep(game.wake_at)
    deliver()
    (request,) = service.requests
    message = phone.read(request, phone.owner.client.get("/devices/").json()["key"])
    assert (message["title"], request[1]["Urgency"]) == (game.title, "high")
    assert message["body"].startswith("Deadline near. Orders lock")
    assert phone.owner.open(message["link"]).path == url(game, "aglaia/order/")
    assert not Push.objects.exists()


def test_it_holds_no_posts_words_and_the_longest_notice_fits(game, service, phone, cast):
    mention(game)
    mention(game)
    cast.ada.notices.filter(pk=cast.ada.notices.latest("pk").pk).update(text="𝒮" * 5000)
    deliver()
    short, long = (phone.read(each, push.public_key())["body"] for each in service.requests)
    assert (short, len(long)) == ("ben mentioned you in Table talk.", 500)


@pytest.mark.parametrize(
    ("endpoint", "taken"),
    [
        ("https://fcm.googleapis.com/wp/abc", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=abc", True),
        ("http://fcm.googleapis.com/wp/abc", False),
        ("https://fcm.googleapis.com.example.org/abc", False),
        ("https://fcm.googleapis.com@example.org/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://example.org/.push.apple.com/abc", False),
    ],
)
def test_only_the_browsers_own_services_are_taken(cast, visit, endpoint, taken):
    keys = Subscriber(type("Nowhere", (), {"url": ""})).keys
    assert (subscribe(visit(cast.ada), keys | {"endpoint": endpoint}) == {}) == taken


@pytest.mark.parametrize("keys", [{"auth": "abc"}, {"p256dh": "AAAA"}, {"p256dh": "é"}])
def test_keys_that_could_not_encrypt_are_refused(service, cast, visit, keys):
    answer = subscribe(visit(cast.ada), Subscriber(service).subscription | keys)
    assert answer == {"error": "The browser's keys cannot be read."}


@pytest.mark.parametrize(("status", "devices"), [(404, 0), (410, 0), (403, 1), (413, 1), (302, 1)])
def test_what_can_never_be_sent_is_dropped_and_a_gone_device_with_it(
    game, service, phone, status, devices
):
    staff, service.answers = UserFactory(is_staff=True), [(status, "No.", {})]
    mention(game)
    deliver()
    assert (len(service.requests), Push.objects.count(), Device.objects.count()) == (1, 0, devices)
    assert staff.notices.count() == devices


@pytest.mark.parametrize(
    ("answer", "wait"), [((429, "", {"Retry-After": "90"}), 90), ((503, "", {}), 15)]
)
def test_it_waits_as_told_and_holds_up_no_other_device(
    game, service, phone, cast, visit, answer, wait
):
    subscribe(visit(cast.ada), Subscriber(service, "/to/2").subscription)
    service.answers = [answer]
    mention(game)
    for seconds, paths in ((0, "1 2"), (wait - 1, "1 2"), (wait, "1 2 1")):
        deliver(seconds=seconds)
        assert [path[-1] for path, _, _ in service.requests] == paths.split()


def test_a_service_that_hangs_is_tried_once_and_holds_up_no_other(
    game, service, phone, cast, visit, monkeypatch
):
    monkeypatch.setattr(requesting, "TIMEOUT_SECONDS", 0.3)
    service.answers = [HANG]
    with stand_in((201, "", {})) as other:
        subscribe(visit(cast.ada), Subscriber(other).subscription)
        mention(game)
        mention(game)
        deliver()
    assert (len(service.requests), len(other.requests), Push.objects.count()) == (1, 2, 2)


def test_quiet_hours_hold_a_push_and_what_was_read_meanwhile_is_not_sent(
    game, service, phone, cast
):
    page = phone.owner.open("/accounts/notices/")
    assert "two different times" in page.press("Save", quiet_from="22:00").errors
    page.press("Save", quiet_from="22:00", quiet_until="10:30")
    mention(game)
    phone.owner.open("/notices/")
    deliver(minutes=1)
    mention(game)
    for minutes, sent in ((89, 0), (90, 1)):
        deliver(minutes=minutes)
        assert len(service.requests) == sent
    assert not Push.objects.exists()


def test_a_device_stops_when_its_owner_signs_out_or_another_signs_in(service, phone, cast, visit):
    ben = visit(cast.ben)
    subscribe(ben, phone.subscription)
    assert [each.user for each in Device.objects.all()] == [cast.ben]
    ben.open("/accounts/profile/").press("Sign out")
    assert not Device.objects.exists()


def test_the_site_can_be_installed_and_its_stored_page_is_nobodys(cast, visit):
    ada = visit(cast.ada)
    manifest = ada.client.get(ada.open("/").soup.find("link", rel="manifest")["href"]).json()
    assert manifest["display"] == "standalone"
    assert [ada.client.get(icon["src"]).status_code for icon in manifest["icons"]] == [200, 200]
    offline = re.search('OFFLINE = "(.*?)"', ada.open("/service-worker.js").html)[1]
    assert ada.open(offline).html == visit().open(offline).html
