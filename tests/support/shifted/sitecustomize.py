"""On PYTHONPATH, this moves a whole process's clock. Site.set_clock uses it."""

import os
import time

import time_machine

time_machine.travel(time.time() + float(os.environ["FACEUP_TEST_CLOCK_SHIFT"])).start()
