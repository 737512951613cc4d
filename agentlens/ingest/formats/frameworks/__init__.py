"""The messages that agent frameworks save.

A tool that returned is not marked `ok`: these frameworks know only that it raised no exception.
"""
