"""People using the site over real HTTP, and doing so at the same instant."""

import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode
from uuid import uuid4

from bs4 import BeautifulSoup

from benchmarks.games import session_of
from tests.support.visitor import squeezed

CSRF = "a" * 32


class Person:
    patience = 60  # seconds

    def __init__(self, site, user):
        self.proxied = {"Origin": site.url, "X-Forwarded-For": "192.0.2.1"}
        self.port, self.cookie = site.port, f"sessionid={session_of(user)}; csrftoken={CSRF}"

    def send(self, path, **fields):
        """Returns "" if the move was made, or else the page that says why not."""
        body = urlencode({"csrfmiddlewaretoken": CSRF, "key": uuid4().hex, **fields})
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=self.patience)
        try:
            connection.request("POST", path, body, headers | self.proxied)
            answer = connection.getresponse()
            assert answer.status in (200, 302), answer.status
            return squeezed(BeautifulSoup(answer.read(), "html.parser").get_text())
        finally:
            connection.close()


def at_once(deeds):
    start = threading.Barrier(len(deeds))

    def attempt(deed):
        start.wait()
        return deed()

    with ThreadPoolExecutor(len(deeds)) as pool:
        return list(pool.map(attempt, deeds))
