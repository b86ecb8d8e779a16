import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from apps.notices import push
from tests.notices.test_push import deliver
from tests.support.factories import PASSWORD
from tests.support.games import do, sweep, url, voyage
from tests.support.site import eventually
from tests.support.stand_ins import Subscriber, stand_in
from tests.system.browser.conftest import follow, look, press

pytestmark = pytest.mark.browser
# Chromium's own subscribing needs Google's servers, so it is given the stand-in's subscription.
SUBSCRIBING = """PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.siteKey = applicationServerKey;
  return { toJSON: () => (%s) };
};"""
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((opened) => {
    clients.openWindow = async (link) => opened([notification.title, notification.body, link]);
    dispatchEvent(new NotificationEvent("notificationclick", { notification }));
  });
}"""


def test_push_is_offered_after_a_move_and_a_deadlines_push_opens_the_form(
    window, cast, settings, time_machine
):
    settings.PUSH_SERVICES, game = r"http://127\.0\.0\.1:\d+", voyage(cast)
    ada = window(cast.ada, service_workers="allow", permissions=["notifications"])
    with stand_in((201, "", {})) as service:
        phone = Subscriber(service)
        given = {"endpoint": phone.subscription["endpoint"], "keys": phone.keys}
        ada.add_init_script(SUBSCRIBING % json.dumps(given))
        ada.goto(url(game))
        expect(ada.get_by_text("Be told on this device")).to_be_hidden()
        ada.get_by_label("Your post").fill("Hello.")
        press(ada, "Post")
        look(ada, "push-offer")
        press(ada, "Yes, tell me")
        expect(ada.get_by_text("Done. Quiet hours")).to_be_visible()
        ada.goto("/accounts/notices/")
        expect(ada.get_by_text("This one")).to_be_visible()
        look(ada, "push-settings")
        time_machine.move_to(game.wake_at)
        sweep(game.wake_at)
        deliver()
    assert ada.evaluate("localStorage.siteKey") == push.public_key()
    message = phone.read(service.requests[0], push.public_key())

    session, registered = ada.context.new_cdp_session(ada), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: registered.extend(e["registrations"])
    )
    session.send("ServiceWorker.enable")
    while not registered:
        ada.wait_for_timeout(50)
    origin = {"origin": settings.SITE_URL, "registrationId": registered[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", origin | {"data": json.dumps(message)})
    (worker,) = ada.context.service_workers
    eventually(
        lambda: worker.evaluate("async () => (await registration.getNotifications()).length")
    )
    title, body, address = worker.evaluate(TAP)
    assert (title, body.startswith("Deadline near.")) == (game.title, True)
    ada.goto(address)
    assert ada.url.endswith(url(game, "aglaia/order/"))


def test_offline_it_says_so_keeps_the_draft_and_has_stored_no_game_page(window, cast):
    game = voyage(cast)
    do(game, "s2", "speak", text="Not for storing.")
    ada = window(cast.ada, service_workers="allow")
    ada.goto(url(game))
    eventually(lambda: ada.evaluate("Boolean(navigator.serviceWorker.controller)"))
    ada.reload()
    ada.context.set_offline(True)
    ada.get_by_label("Your post").fill("Written in a tunnel.")
    press(ada, "Post")
    expect(ada.locator("#offline")).to_be_visible()
    ada.context.route("**/*", lambda route: route.abort())
    ada.reload()
    expect(ada.get_by_role("heading")).to_have_text("Turnhall cannot be reached")
    stored = ada.evaluate(
        "async () => (await (await caches.open('offline')).keys()).map((r) => r.url)"
    )
    assert sorted(urlsplit(each).path for each in stored) == ["/offline/", "/static/base.css"]
    assert ada.evaluate("caches.keys()") == ["offline"]
    ada.context.unroute("**/*")
    ada.context.set_offline(False)
    follow(ada, "Try again")
    expect(ada.get_by_label("Your post")).to_have_value("Written in a tunnel.")


def test_a_game_is_followed_and_a_token_made(window, cast):
    game, fan = voyage(cast, is_public=True), window(cast.outsider)
    fan.goto("/games/")
    look(fan, "games-filters")
    follow(fan, game.title)
    press(fan, "Follow")
    do(game, "s1", "speak", text="Onward.")
    fan.goto("/")
    expect(fan.get_by_text("1 unread").last).to_be_visible()
    look(fan, "following")
    fan.goto("/accounts/tokens/new/")
    fan.get_by_label("Password").fill(PASSWORD)
    press(fan, "Go on")
    fan.get_by_label("What it is for").fill("A reader")
    press(fan, "Make the token")
    look(fan, "token")
    follow(fan, "How to use it")
    fan.get_by_text("Open Table", exact=True).click()
    look(fan, "api")
