"""Is found as sitecustomize, so that tracing starts before any other code. It then makes way for the real one."""

import os
import sys

_here = os.path.dirname(__file__)
sys.path[:] = [folder for folder in sys.path if folder != _here]
sys.path.append(os.path.dirname(_here))
try:
    __import__("draftproof_trace").follow_children()
finally:
    sys.path.pop()

del sys.modules["sitecustomize"]
# If there is none, the site module expects this very error.
__import__("sitecustomize")
