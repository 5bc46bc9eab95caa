"""A lock for the imports that wait until they are needed.

When two threads import different modules of one package at once, each can be handed the other's
module before it has finished loading. The app's visitors and a study's jobs are threads, so they
import one at a time.
"""

import threading

IMPORTING = threading.RLock()
