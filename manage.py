#!/usr/bin/env python
import sys
from importlib.util import find_spec

from config.cli import main as ask_to_install

if __name__ == "__main__":
    if find_spec("faceup_engine") is None:
        ask_to_install()
    from config.server.manage import manage

    manage(sys.argv)
