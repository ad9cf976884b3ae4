"""What a phone at a table may ask and send."""
