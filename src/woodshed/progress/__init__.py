"""What the saved answers say, about one person or a class, and moving them about."""
