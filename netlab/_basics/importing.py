"""A lock for the imports that wait until they are needed.

Two threads that enter one package by different modules can each be handed the other's module half
made. The app's visitors and a study's jobs are threads, so they import one at a time.
"""

import threading

IMPORTING = threading.RLock()
