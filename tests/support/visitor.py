"""A browser without JavaScript: it opens pages and sends the forms that it finds on them."""

from functools import cached_property
from urllib.parse import urldefrag, urljoin

from bs4 import BeautifulSoup
from django.test import Client

from apps.engine.ids import label as without_id


def squeezed(text):
    return " ".join(text.split())


def values_of(form):
    values = {}
    for field in form.select("input[name], textarea[name], select[name]"):
        if field.name == "textarea":
            found = [field.text.removeprefix("\n")]
        elif field.name == "select":
            chosen = field.select("option[selected]") or field.select("option")[:1]
            found = [option.get("value", option.text) for option in chosen]
        elif field.get("type") in ("checkbox", "radio"):
            found = [field.get("value", "on")] if field.has_attr("checked") else []
        else:
            found = [field.get("value", "")]
        values.setdefault(field["name"], []).extend(found)
    return values


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code
        query = response.request.get("QUERY_STRING")
        self.path = response.wsgi_request.path
        self.url = self.path + (f"?{query}" if query else "")
        self.html = response.getvalue().decode(errors="replace")

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @property
    def text(self):
        return squeezed(self.soup.get_text())

    @property
    def errors(self):
        return " ".join(squeezed(e.text) for e in self.soup.select("[role=alert], .errorlist"))

    def value(self, name):
        field = self.soup.find(attrs={"name": lambda each: each and without_id(each) == name})
        return next(iter(values_of(field.find_parent("form"))[field["name"]]), None)

    def _find(self, selector, label):
        found = [tag for tag in self.soup.select(selector) if not tag.has_attr("aria-hidden")]
        exact = [tag for tag in found if squeezed(tag.text) == label]
        found = exact or [tag for tag in found if label in squeezed(tag.text)]
        assert found, f"No {selector} says {label!r} on {self.url}: {self.text}"
        return found[0]

    def press(self, label, typed=None, /, **more):
        """Send the form of the button with this label. The page stays as it was, like a tab."""
        return self.send(self._find("button:not([type=button])", label), (typed or {}) | more)

    def correct(self, typed=None, /, **more):
        """Send a correction, look at its effect, and confirm it."""
        return self.press("Show the effect", typed, **more).press("Confirm")

    def send(self, button, typed):
        form = button.find_parent("form")
        values = values_of(form)
        # A person sees a thing's name, where the form holds its id as well.
        names = {without_id(each): each for each in values}
        options = {without_id(e["value"]): e["value"] for e in form.select("option[value]")}
        typed = {names.get(n, n): options.get(str(value), value) for n, value in typed.items()}
        assert set(typed) <= set(values), f"The form has only {list(values)}"
        if button.has_attr("name"):
            values[button["name"]] = button.get("value", "")
        action = urldefrag(urljoin(self.url, form.get("action", ""))).url
        if form.get("method") != "post":
            return Page(self.client, self.client.get(action, values | typed, follow=True))
        return Page(self.client, self.client.post(action, values | typed, follow=True))

    def click(self, label):
        link = urldefrag(urljoin(self.url, self._find("a[href]", label)["href"])).url
        return Page(self.client, self.client.get(link, follow=True))


class Visitor:
    def __init__(self, user=None):
        self.client = Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user)

    def open(self, url):
        return Page(self.client, self.client.get(url, follow=True))
