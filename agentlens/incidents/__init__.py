"""From sessions to incidents: grouping, attribution, risk and advice."""
