"""Times Python peers on request: one JSON request a line in, one JSON answer a line out."""

import gc
import json
import sys
import time
import traceback
import warnings

import numpy as np
from scipy import stats

warnings.simplefilter("ignore")


def load(array):
    """A table comes column by column; peers get it row by row, which they prefer."""
    values = np.fromfile(array["path"], dtype=array["type"])
    return np.ascontiguousarray(values.reshape(array["columns"], -1).T) if "columns" in array else values


def measure(request):
    scope = {"np": np, "stats": stats, **{name: load(array) for name, array in request["arrays"].items()}}
    exec(request.get("setup", ""), scope)
    run = eval("lambda: " + request["run"], scope)
    times = []
    gc.collect()
    while not times or (len(times) < request["mostRuns"] and sum(times) < request["budget"]):
        start = time.perf_counter()
        scope["result"] = run()
        times.append(1000 * (time.perf_counter() - start))
    answer = np.asarray(eval(request.get("answer", "result"), scope), dtype=float).ravel()
    return {"milliseconds": min(times), "answer": [repr(value) for value in answer.tolist()]}


for line in sys.stdin:
    try:
        reply = measure(json.loads(line))
    except Exception:
        reply = {"error": traceback.format_exc()}
    print(json.dumps(reply), flush=True)
