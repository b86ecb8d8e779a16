"""Walking every page that a person can reach by links, so that new pages are covered unasked."""

from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

from django.urls import resolve


def crawl(visitor, start, *, within, each=1):
    """Yield pages under `within`: at most `each` for a route and set of query names."""
    queue, seen, counts = [start], {start}, {}
    while queue:
        page = visitor.open(queue.pop(0))
        yield page
        is_a_page = "html" in page.response.get("Content-Type", "")  # JSON holds posts' HTML too
        for link in page.soup.select("a[href]") if is_a_page else ():
            target = urldefrag(urljoin(page.url, link["href"])).url
            if target in seen or not target.startswith(within):
                continue
            seen.add(target)
            parts = urlsplit(target)
            match = resolve(parts.path)
            kind = match.kwargs.get("kind") or ("new" in match.route and match.kwargs.get("slug"))
            shape = (match.route, kind, *sorted(parse_qs(parts.query)))
            counts[shape] = counts.get(shape, 0) + 1
            if counts[shape] <= each:
                queue.append(target)
