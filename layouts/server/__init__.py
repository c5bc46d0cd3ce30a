"""Dash, HTTP and worker processes. No other folder knows of them."""

import logging
import multiprocessing

# A helper process may read the lesson files again, and would repeat every report about them.
if multiprocessing.current_process().name != "MainProcess":
    logging.getLogger("loss-atlas.lessons").disabled = True
