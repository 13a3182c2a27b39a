"""Runs the Pipecat baseline script where it lies, with shorter waits where they are not measured.

Usage: pipecat_driver.py SCRIPT IDLE_S GIVE_UP_S ARGUMENT...
With no ARGUMENT it only fetches the models and warms the caches, so a timed start is a usual one.
"""

import importlib.util
import sys

script, idle, give_up, *arguments = sys.argv[1:]
spec = importlib.util.spec_from_file_location("baseline", script)
if spec is None or spec.loader is None:
    sys.exit(f"{script} is not a Python script")
baseline = sys.modules["baseline"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(baseline)
vars(baseline).update(IDLE_S=float(idle), GIVE_UP_S=float(give_up))
if arguments:
    sys.argv[1:] = arguments
    baseline.main()
else:
    baseline.prepare_models()
    baseline.make_stt(None)
