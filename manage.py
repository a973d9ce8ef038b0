#!/usr/bin/env python
import sys

from server.manage import manage

if __name__ == "__main__":
    manage(sys.argv)
