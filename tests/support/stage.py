"""Runs scenes inside one install, a JSON line each, so that Django starts once for them all."""

import json
import sys
import traceback
from importlib import import_module

import django
from django.db import connection

django.setup()
scenes = import_module("tests.support.scenes")
replies, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    name, arguments = json.loads(line)
    # "module.function" names a scene that a test keeps beside itself.
    module, _, name = name.rpartition(".")
    try:
        reply = {"value": getattr(import_module(module) if module else scenes, name)(*arguments)}
    except Exception:
        reply = {"failure": traceback.format_exc()}
    # The test may restart the database before it asks again.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    print(json.dumps(reply, default=str), file=replies, flush=True)
