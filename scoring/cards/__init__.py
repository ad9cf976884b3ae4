"""The cards themselves: deals, calls and hand records."""
