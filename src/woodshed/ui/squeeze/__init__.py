"""The Squeeze table, as it is drawn and played."""
