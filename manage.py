#!/usr/bin/env python
"""The `turnhall` command, from a checkout."""

from config.cli import main

if __name__ == "__main__":
    main()
