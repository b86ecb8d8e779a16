"""The CSS and JavaScript that each example game's story page loads, gzipped."""

import gzip
import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.test import Client

from benchmarks.support import set_up_site

if __name__ == "__main__":
    set_up_site()
    from apps.games.models import Game
    from apps.hosting.examples import install_examples

    install_examples()
    for game in Game.objects.order_by("ruleset"):
        html = Client(HTTP_HOST="localhost").get(game.get_absolute_url()).content.decode()
        names = set(re.findall(r'"/static/([^"]+\.(?:css|js))"', html))
        size = sum(len(gzip.compress(Path(str(finders.find(n))).read_bytes())) for n in names)
        print(f"{game.ruleset}: {size / 1000:.1f} KB in {len(names)} files (at most 50)")
