__version__ = "0.2.0"

# Raised whenever the same events would be analysed differently, so that stored sessions are analysed again.
ANALYSIS_VERSION = 2

# Raised whenever the same file would give other events, so that files which still exist are read again.
READING_VERSION = 2
