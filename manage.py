#!/usr/bin/env python
import sys

from config.server.manage import manage

if __name__ == "__main__":
    manage(sys.argv)
