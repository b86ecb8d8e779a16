"""The bytes that `turnhall serve` sends a signed-in browser for each example's story page."""

import gzip
import re

from benchmarks.support import Client, free_port, serving, set_up_site

if __name__ == "__main__":
    set_up_site()
    from apps.games.models import Game
    from apps.hosting.examples import install_examples
    from benchmarks.games import people, session_of

    install_examples()
    with serving(port := free_port()):
        client = Client(port, session_of(people(1)[0]))
        client.headers |= {"Accept-Encoding": "gzip", "Sec-Fetch-Site": "none"}
        for game in Game.objects.order_by("ruleset"):
            sent = client.get(game.get_absolute_url())
            html = gzip.decompress(sent).decode()
            names = set(re.findall(r'"(/static/[^"]+\.(?:css|js|svg)\?v=\w+)"', html))
            size = sum(len(client.get(name)) for name in names)
            print(
                f"{game.ruleset}: {len(sent) / 1000:.1f} KB of HTML (under 12), "
                f"{size / 1000:.1f} KB in {len(names)} files (at most 45)"
            )
