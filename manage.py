#!/usr/bin/env python
"""The `tourney` command, run from a checkout."""

import sys

from tourney.cli import main

if __name__ == "__main__":
    sys.exit(main())
