"""Words become typed values here, and nowhere else in the analysis."""
