"""Compiles each file that is named and runs none. The Nth file's error, or nothing, goes to /reports/N."""

import sys
import traceback
import warnings

warnings.simplefilter("ignore")
for number, name in enumerate(sys.argv[1:], 1):
    error = ""
    try:
        with open(name, "rb") as source:
            compile(source.read(), name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as failure:
        error = "".join(traceback.format_exception_only(type(failure), failure))
    except (OSError, RecursionError, MemoryError):
        continue
    with open(f"/reports/{number}", "w", encoding="utf-8", errors="replace") as report:
        report.write(error)
