__version__ = "0.1.0"

# Raised whenever the same events would be analysed differently, so that stored sessions are analysed again.
ANALYSIS_VERSION = 2
