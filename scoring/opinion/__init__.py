"""A second opinion: another program’s published figures beside ours, and the rules that account for a difference."""
